/* UKDR's fit to normalised HSIC.
 *
 * That objective's pull fades with distance, so from a rough start it tears clusters and leaves the
 * pieces apart. The fit therefore opens with Σ Aᵢⱼ log Cᵢⱼ in place of log Σ AᵢⱼCᵢⱼ, a lower bound
 * whose pull does not fade. This sets the clusters and their gaps. The objective itself then orders
 * the inside of each, while the layout grows. */
#pragma once

#include "engine/core/fit.h"
#include "engine/routines/algebra/optimiser.h"
#include "engine/routines/layouts/alignment.h"
#include "engine/routines/layouts/divergence.h"
#include "engine/routines/layouts/feature-map.h"

typedef struct {
  KsFeatureMap *map;
  KsInputKernel *input;
  KsRowOrder *order; /* Of the rows in all of these, or NULL. It is set before the start. */
  KsDivergence opening;
  KsAlignment alignment;
  KsOptimiser *optimiser;
  KsDense *layout; /* At the point last evaluated. */
  gsize stage;
  int steps; /* Within the stage. */
} KsAlignmentFit;

/* Takes over `map` and `input`, either of which is NULL after a failure. */
gboolean ks_alignment_fit_start(KsFit *fit, KsAlignmentFit *self, KsFeatureMap *map,
                                KsInputKernel *input);

/* A method's `step` and `clear`, and its `make_model` if the map has one. */
KsStep ks_alignment_fit_step(KsFit *fit, KsAlignmentFit *self);
KsModel *ks_alignment_fit_make_model(KsFit *fit, const KsAlignmentFit *self);
void ks_alignment_fit_clear(KsAlignmentFit *self);
