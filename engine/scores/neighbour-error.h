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

/* Writes how far each point's label is from that of its nearest labelled training point in the
 * plot: 0 or 1 for classes, the absolute difference for numbers, and NaN without a label. */
gboolean ks_score_point_errors(KsContext *context, const KsSnapshot *snapshot, double *errors);

/* Scores a picture for the window: exactly, unless it has many points and will soon be replaced, or
 * has more than KS_ERRORS_EXACT_POINTS. An estimate scores the same points on every call, and each
 * still finds its nearest among all the training points. */
gboolean ks_score_frame_errors(KsContext *context, const KsSnapshot *snapshot, KsErrors *errors);
