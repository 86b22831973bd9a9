/* How much two views of the same rows differ about each row's neighbours. */
#pragma once

#include "engine/core/fit.h"

#define KS_DISAGREEMENT_NEIGHBOURS 10
#define KS_DISAGREEMENT_ACQUAINTANCES 30

/* Whether it compares their features, which differ, and not their embeddings. */
static inline gboolean ks_disagreement_is_of_features(const KsEmbedding *a, const KsEmbedding *b) {
  return a->problem->train != b->problem->train;
}

/* Writes the share of each point's 10 nearest training rows in one view that are not among its 30
 * nearest in the other, averaged over both ways. Neither number may pass a quarter of the rows. */
gboolean ks_score_disagreement(KsContext *context, const KsEmbedding *a, const KsEmbedding *b,
                               double *shares);
