/* The labels that a step of the walk leads to: PY, for the kernel P whose rows each sum to 1. */
#pragma once

#include "engine/core/method.h"
#include "engine/routines/fair/walk-steps.h"

typedef struct KsLabelWalk KsLabelWalk;
KS_DEFINE_SHARED(KsLabelWalk)

/* `basis` is Y, with a row a training row: one-hot for classes, and any factor for numbers. */
KsLabelWalk *ks_label_walk_new(const KsWalkTargets *targets, const KsDense *basis);

/* For the chosen rows of `steps`, or for all if `chosen.rows` is NULL. With classes, the chance of
 * reaching each; with numbers, the mean of Y that is reached, less its mean over the same rows.
 * `bandwidth` is the typical row's: the others' are in proportion to their own widths. */
KsDense *ks_label_walk_take(KsContext *context, const KsLabelWalk *walk, const KsWalkSteps *steps,
                            double bandwidth, KsChosen chosen);

/* A row's weight for a step of some length is exp(−rate × length). */
double ks_label_walk_get_rate(const KsWalkSteps *steps, gsize row, double bandwidth);
