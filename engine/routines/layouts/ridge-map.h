/* Feature maps with more features than rows, which work through the Gram matrix FFᵀ. Each is a
 * cached stage that takes n² memory and n³ time. */
#pragma once

#include "engine/routines/layouts/feature-map.h"
#include "engine/routines/layouts/random-features.h"

/* The ridge in the random features' P, as a share of the mean eigenvalue of FFᵀ. */
#define KS_RANDOM_RIDGE 0.1

/* F is the centred random sparse features. Writes their share of zeros. */
KsFeatureMap *ks_feature_map_get_random(KsContext *context, const KsProjections *projections,
                                        double bias, double *sparsity);

/* FFᵀ is the centred kernel exp(−‖a − b‖²/σ²). `ridge` is a share of its mean eigenvalue. */
KsFeatureMap *ks_feature_map_get_gaussian(KsContext *context, const KsMatrix *train, double sigma,
                                          double ridge);
