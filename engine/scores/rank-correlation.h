/* Spearman's rank correlation, for millions of distances. */
#pragma once

#include "engine/core/context.h"

/* Correlates the ranks of two lists of values that are not negative. Ties share their mean rank.
 * The result is NaN if either list is constant. */
gboolean ks_rank_correlation(KsContext *context, const float *a, const float *b, gsize count,
                             double *correlation);
