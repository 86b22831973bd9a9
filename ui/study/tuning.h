/* Cross-validating a parameter along its slider, in a lane. */
#pragma once

#include "engine/runner/lane.h"
#include "engine/scores/cross-validation.h"
#include "ui/study/values.h"

/* What the task publishes, once for each value. */
typedef struct {
  KsValues values;
  KsErrors errors[KS_MAXIMUM_VALUES]; /* NaN where it is yet to come, or the fit failed. */
  gsize done;
  gsize rows;  /* The training rows that the folds divide. */
  gssize best; /* -1 until all are done. */
} KsTuning;
KS_DEFINE_SHARED(KsTuning)

/* Asks for it. The task fails if the method does at every value. */
void ks_lane_tune(KsLane *lane, const KsProblem *problem, const KsSpec *spec,
                  const KsParameter *parameter);
