/* Errors of predicting the label, over the training rows and the held-out ones. */
#pragma once

#include "engine/core/problem.h"
#include <math.h>

/* Fractions for classes, root-mean-square errors for a numeric target, NaN where there is nothing
 * to score. Unlabelled rows are neither scored nor used as neighbours. */
typedef struct {
  double training, held_out;
  gboolean overfit;      /* By the rule in caution.h. */
  gboolean estimated;    /* From a sample of the points. */
  double held_out_r2;    /* The share of a numeric target's held-out variance that is predicted. */
  double standard_error; /* Of a cross-validation's held-out error, among its folds; or 0. */
} KsErrors;

#define KS_NO_ERRORS ((KsErrors){NAN, NAN, FALSE, FALSE, NAN, 0})

/* The errors from each point's loss, which is NaN where it is not scored. */
KsErrors ks_errors_average(const KsProblem *problem, const double *losses);

/* The errors of always answering the commonest training class, or the training mean. */
KsErrors ks_score_guessing(const KsProblem *problem);
