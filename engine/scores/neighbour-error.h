/* How well a point's nearest training points in the plot predict its label, as vote.h defines. */
#pragma once

#include "engine/core/fit.h"
#include "engine/core/plane.h"
#include "engine/scores/errors.h"

#include <math.h>

#define KS_ERRORS_EXACT_POINTS 200000

/* Whether a plane shows less than was fitted. */
static inline gboolean ks_embedding_has_more_axes(const KsEmbedding *embedding) {
  return embedding->coordinates->columns > 2;
}

/* Scores `coordinates`, a row a point. */
gboolean ks_score_errors(KsContext *context, const KsProblem *problem, const KsDense *coordinates,
                         KsErrors *errors);

/* The functions below score a plane, or every axis if that is NULL. The first
 * plane stands in for one that the embedding lacks. */
gboolean ks_score_plane_errors(KsContext *context, const KsEmbedding *embedding,
                               const KsPlane *plane, KsErrors *errors);

/* Writes how far each point's label is from its prediction: the share of the vote for other
 * classes, or the absolute difference for numbers. NaN where it is not scored. */
gboolean ks_score_point_errors(KsContext *context, const KsEmbedding *embedding,
                               const KsPlane *plane, double *errors);

/* Scores a picture for the window: exactly, unless it has many points and will soon be replaced, or
 * has more than KS_ERRORS_EXACT_POINTS. An estimate scores the same points on every call, and each
 * still finds its nearest among all the training points. */
gboolean ks_estimate_plane_errors(KsContext *context, const KsEmbedding *embedding,
                                  const KsPlane *plane, KsErrors *errors);
