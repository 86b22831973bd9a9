/* How often a point's nearest training point in the plot has another label. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/core/problem.h"

/* Fractions for classes, root-mean-square errors for a numeric target, NaN where there is nothing
 * to score. Unlabelled rows are neither scored nor used as neighbours. */
typedef struct {
  double training, held_out;
} KsErrors;

/* Scores `coordinates`, a row a point. It is quick enough to run on every frame. */
gboolean ks_score_errors(KsContext *context, const KsProblem *problem, const KsDense *coordinates,
                         KsErrors *errors);
