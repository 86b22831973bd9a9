#include "datasets/writers/axes.h"

#include "datasets/writers/csv.h"

#include <math.h>

gboolean ks_loadings_write(const KsRecipe *recipe, const KsEmbedding *embedding, const char *path,
                           GError **error) {
  const KsDense *loadings = embedding->loadings;
  g_autofree double *means = g_new(double, recipe->width), *scales = g_new(double, recipe->width);
  ks_recipe_get_units(recipe, ks_model_get_dense(embedding->model, "centre")->values, means,
                      scales);
  g_autoptr(GString) csv = g_string_new("feature,");
  ks_csv_add_numbered(csv, "dim", loadings->columns);
  g_string_append(csv, "mean,scale\n");
  for (gsize feature = 0; feature < loadings->rows; feature++) {
    gboolean varies = isfinite(scales[feature]);
    if (recipe->feature_names)
      ks_csv_add_text(csv, recipe->feature_names[feature]);
    else
      ks_csv_add_number(csv, (double)feature + 1);
    for (gsize axis = 0; axis < loadings->columns; axis++)
      ks_csv_add_number(csv, varies ? ks_dense_row(loadings, feature)[axis] : 0);
    ks_csv_add_number(csv, means[feature]);
    ks_csv_add_number(csv, varies ? scales[feature] : 1);
    ks_csv_end_row(csv);
  }
  return ks_csv_write(csv, path, error);
}

gboolean ks_eigenvalues_write(const KsDense *eigenvalues, const char *path, GError **error) {
  g_autoptr(GString) csv = g_string_new("dim,eigenvalue\n");
  for (gsize axis = 0; axis < eigenvalues->columns; axis++) {
    ks_csv_add_number(csv, (double)axis + 1);
    ks_csv_add_number(csv, ks_dense_row(eigenvalues, 0)[axis]);
    ks_csv_end_row(csv);
  }
  return ks_csv_write(csv, path, error);
}
