/* How often a point's nearest training point in the plot has another label. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/core/problem.h"

#include <math.h>

/* Fractions for classes, root-mean-square errors for a numeric target, NaN where there is nothing
 * to score. Unlabelled rows are neither scored nor used as neighbours. */
typedef struct {
  double training, held_out;
  gboolean overfit; /* By the rule in caution.h. */
} KsErrors;

#define KS_NO_ERRORS ((KsErrors){NAN, NAN, FALSE})

/* The cost of giving one labelled point another's label: 0 or 1, or a squared difference. */
double ks_label_loss(const KsLabels *labels, gsize a, gsize b);

/* The errors from each point's loss, which is NaN where it is not scored. */
KsErrors ks_errors_average(const KsProblem *problem, const double *losses);

/* Scores `coordinates`, a row a point. It is quick enough to run on every frame. */
gboolean ks_score_errors(KsContext *context, const KsProblem *problem, const KsDense *coordinates,
                         KsErrors *errors);
