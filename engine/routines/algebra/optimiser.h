/* The one optimiser: L-BFGS with a backtracking line search, a step a call. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/method.h"

/* Writes the value to minimise at `point`, and its gradient to the zeroed `gradient`. */
typedef gboolean (*KsObjectiveFunc)(KsContext *context, const KsDense *point, double *value,
                                    KsDense *gradient, gpointer data);

typedef struct KsOptimiser KsOptimiser;
KS_DEFINE_SHARED(KsOptimiser)

/* Starts at a copy of `start`. Steps are sized from it, so the objective may have any scale. */
KsOptimiser *ks_optimiser_new(const KsDense *start, KsObjectiveFunc objective, gpointer data);

/* Forgets the value, gradient and curvature: call it when the objective has changed. */
void ks_optimiser_restart(KsOptimiser *optimiser);

/* Moves downhill and returns KS_STEP_MORE, in which case the objective was last evaluated at the
 * new point; or stays, and returns KS_STEP_DONE, if no lower point is found. */
KsStep ks_optimiser_step(KsContext *context, KsOptimiser *optimiser);

/* The objective at the best point, once a step has been taken. */
double ks_optimiser_get_value(const KsOptimiser *optimiser);

/* The best point so far. It lasts until the next step. */
const KsDense *ks_optimiser_get_point(const KsOptimiser *optimiser);
