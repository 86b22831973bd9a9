/* How sure a comparison of errors is. Intervals are at 95%, and tests at 5%, both two-sided. */
#pragma once

#include "engine/core/fit.h"

typedef struct {
  double mean, low, high;
} KsEstimate;

typedef enum {
  KS_STANDING_NONE,
  KS_STANDING_TIED, /* It is one of several that cannot be told from the best. */
  KS_STANDING_BEST, /* Every other is reliably worse. */
} KsStanding;

/* The 97.5th percentile of Student's t. */
double ks_student_limit(gsize freedom);

/* From the errors on random splits that hold out `ratio` rows for each that they train on. The
 * splits overlap, so the variance of the mean is s²(1/count + ratio): Nadeau and Bengio, 2003.
 * `others` is subtracted first, unless it is NULL. */
KsEstimate ks_estimate_over_splits(const double *errors, const double *others, gsize count,
                                   double ratio);

/* Each point's loss over all the axes, in one row; NaN where it is not scored. */
KsDense *ks_score_losses(KsContext *context, const KsEmbedding *embedding);

/* Ranks methods by `count` paired values each: their errors on splits with that `ratio`, or with a
 * ratio of 0 their losses on the rows of one split. One whose values are NULL does not compete.
 * Returns the one with the least mean, or -1. */
gssize ks_standings_find(const double *const *values, gsize methods, gsize count, double ratio,
                         KsStanding *standings);
