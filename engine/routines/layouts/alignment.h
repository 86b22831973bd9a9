/* Normalised HSIC, or centred kernel alignment, between an input kernel and a layout.
 *
 * Let A be the input kernel without its diagonal, scaled to sum to 1. Over the N pairs i ≠ j, let
 * S = Σ Cᵢⱼ and T = Σ Cᵢⱼ². The alignment is (Σ AᵢⱼCᵢⱼ − S/N) / √(T + gn − S²/N). Plain HSIC is
 * highest with each cluster pressed flat. The divisor grows as rows pile up, so this is not. */
#pragma once

#include "engine/routines/layouts/dependence.h"

typedef struct {
  const KsInputKernel *input;
  KsOutputKernel output;
  /* g, the weight of C's diagonal. At 1 the divisor is the norm of the centred C; a large g makes
   * it constant, which is plain HSIC. */
  double diagonal;
  /* A cluster with fewer rows than the perplexity has equal ties throughout, and is best aligned as
   * a dot. So a sparse A is aligned with C less this share of a kernel half as wide. */
  double core;
} KsAlignment;

/* A KsObjectiveFunc of a layout, with a KsAlignment for its data: minus the alignment. */
gboolean ks_alignment_evaluate(KsContext *context, const KsDense *layout, double *value,
                               KsDense *gradient, gpointer data);
