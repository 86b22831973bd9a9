/* Gaussian features around a sample of the rows, for more rows than ridge-map.h takes. */
#pragma once

#include "engine/routines/layouts/feature-map.h"

#define KS_MAP_LANDMARKS 1024

/* What ks_feature_map_get_gaussian() gives, by Nyström's approximation. */
KsFeatureMap *ks_feature_map_new_on_landmarks(KsContext *context, const KsMatrix *train,
                                              double sigma, double ridge, guint64 seed);
