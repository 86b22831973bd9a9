/* What is known of an embedding's axes, as CSV files. Writes are atomic. */
#pragma once

#include "datasets/recipes/recipe.h"
#include "engine/core/fit.h"

/* For a finished fit that has loadings. The columns are feature, dim1 and so on, mean and scale: a
 * coordinate is the sum of loading × (value − mean) / scale. Features with no name are numbered. */
gboolean ks_loadings_write(const KsRecipe *recipe, const KsEmbedding *embedding, const char *path,
                           GError **error);

/* The columns are dim, from 1, and eigenvalue. */
gboolean ks_eigenvalues_write(const KsDense *eigenvalues, const char *path, GError **error);
