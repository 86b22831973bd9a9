/* Random sparse features whose weights differ from one block of nearby rows to the next. FFᵀ is
 * then block-diagonal, so time and memory grow only as the rows do. */
#pragma once

#include "engine/routines/layouts/feature-map.h"
#include "engine/routines/layouts/random-features.h"

/* A map over blocks of at most `side` rows. Writes the features' share of zeros. */
KsFeatureMap *ks_feature_map_new_in_blocks(KsContext *context, const KsMatrix *train,
                                           const KsProjections *projections, double bias,
                                           gsize side, double *sparsity);
