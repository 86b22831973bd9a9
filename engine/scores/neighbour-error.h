/* How well a point's nearest training points in the plot predict its label, as vote.h defines. */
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
  double held_out_r2; /* The share of a numeric target's held-out variance that is predicted. */
} KsErrors;

#define KS_NO_ERRORS ((KsErrors){NAN, NAN, FALSE, FALSE, NAN})

/* The two axes that a picture shows until others are chosen. */
#define KS_FIRST_PLANE ((const gsize[]){0, 1})

/* Whether a plane shows less than was fitted. */
static inline gboolean ks_snapshot_has_more_axes(const KsSnapshot *snapshot) {
  return snapshot->coordinates->columns > 2;
}

/* The errors from each point's loss, which is NaN where it is not scored. */
KsErrors ks_errors_average(const KsProblem *problem, const double *losses);

/* Scores `coordinates`, a row a point. */
gboolean ks_score_errors(KsContext *context, const KsProblem *problem, const KsDense *coordinates,
                         KsErrors *errors);

/* The functions below score the plane of two `axes`, or every axis if that is NULL. The first
 * plane stands in for one that the snapshot lacks. */
gboolean ks_score_plane_errors(KsContext *context, const KsSnapshot *snapshot, const gsize *axes,
                               KsErrors *errors);

/* Writes how far each point's label is from its prediction: the share of the vote for other
 * classes, or the absolute difference for numbers. NaN where it is not scored. */
gboolean ks_score_point_errors(KsContext *context, const KsSnapshot *snapshot, const gsize *axes,
                               double *errors);

/* Scores a picture for the window: exactly, unless it has many points and will soon be replaced, or
 * has more than KS_ERRORS_EXACT_POINTS. An estimate scores the same points on every call, and each
 * still finds its nearest among all the training points. */
gboolean ks_score_frame_errors(KsContext *context, const KsSnapshot *snapshot, const gsize *axes,
                               KsErrors *errors);
