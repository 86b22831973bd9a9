/* How HSIC on a sample nears HSIC of its distribution: with probability 1 − δ the error is
 * O(√(log(1/δ)/m)) (Theorem 5 of the KSPCA paper).
 *
 * The distribution is that of the given rows, each equally likely, with both kernels held fixed.
 * Its HSIC is then known exactly, and samples drawn with replacement are independent, of any size.
 */
#pragma once

#include "engine/theory/hsic.h"

#define KS_CONVERGENCE_SIZES 9

typedef struct {
  KsHsic *hsic;
  double truth; /* tr(KHLH)/n². */
  double sizes[KS_CONVERGENCE_SIZES];
  GArray *estimates[KS_CONVERGENCE_SIZES]; /* Of doubles: one a draw, at each size. */
} KsConvergence;
KS_DEFINE_SHARED(KsConvergence)

/* The draws so far at one size. */
typedef struct {
  double low, median, high; /* Quantiles of the estimate: δ/2, ½ and 1 − δ/2. */
  double error;             /* The 1 − δ quantile of its distance from the truth. */
} KsSpread;

KsConvergence *ks_convergence_new(KsContext *context, const KsHsic *hsic);

/* Draws one more sample of each size. */
gboolean ks_convergence_step(KsContext *context, KsConvergence *convergence);

/* Sums up sizes[index], after at least one step. */
KsSpread ks_convergence_get_spread(const KsConvergence *convergence, gsize index, double delta);
