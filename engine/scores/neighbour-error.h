/* How often a point's nearest training point in the plot has another label. */
#pragma once

#include "engine/core/fit.h"

#include <math.h>

#define KS_ERRORS_EXACT_POINTS 200000

/* Fractions for classes, root-mean-square errors for a numeric target, NaN where there is nothing
 * to score. Unlabelled rows are neither scored nor used as neighbours. */
typedef struct {
  double training, held_out;
  gboolean overfit;   /* By the rule in caution.h. */
  gboolean estimated; /* From a sample of the points. */
} KsErrors;

#define KS_NO_ERRORS ((KsErrors){NAN, NAN, FALSE, FALSE})

/* The cost of giving one labelled point another's label: 0 or 1, or a squared difference. */
double ks_label_loss(const KsLabels *labels, gsize a, gsize b);

/* The errors from each point's loss, which is NaN where it is not scored. */
KsErrors ks_errors_average(const KsProblem *problem, const double *losses);

/* Scores `coordinates`, a row a point. */
gboolean ks_score_errors(KsContext *context, const KsProblem *problem, const KsDense *coordinates,
                         KsErrors *errors);

/* The same from at most `queries` training points and as many held-out ones, the same ones on every
 * call. Each still finds its nearest among all the training points. */
gboolean ks_estimate_errors(KsContext *context, const KsProblem *problem,
                            const KsDense *coordinates, gsize queries, KsErrors *errors);

/* Scores a picture for the window: exactly, unless it has many points and will soon be replaced, or
 * has more than KS_ERRORS_EXACT_POINTS. */
gboolean ks_score_frame_errors(KsContext *context, const KsSnapshot *snapshot, KsErrors *errors);
