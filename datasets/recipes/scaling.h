/* Fills in missing values and scales the features, by what the training rows show. */
#pragma once

#include "datasets/recipes/inputs.h"

/* Sets the recipe's scaling from the training rows' encoded `features`. */
gboolean ks_scaling_fit(KsRecipe *recipe, const KsRows *train, const KsMatrix *features,
                        GError **error);

/* Scales `features` in place. */
gboolean ks_scaling_apply(const KsRecipe *recipe, const KsRows *rows, KsMatrix *features,
                          GError **error);
