#include "datasets/writers/axes.h"

#include "datasets/writers/csv.h"

gboolean ks_loadings_write(const KsPrepared *prepared, const KsDense *loadings, const char *path,
                           GError **error) {
  g_autoptr(GString) csv = g_string_new("feature,");
  ks_csv_add_numbered(csv, "dim", loadings->columns);
  ks_csv_end_row(csv);
  for (gsize feature = 0; feature < loadings->rows; feature++) {
    if (prepared->feature_names)
      ks_csv_add_text(csv, prepared->feature_names[feature]);
    else
      ks_csv_add_number(csv, (double)feature + 1);
    for (gsize axis = 0; axis < loadings->columns; axis++)
      ks_csv_add_number(csv, ks_dense_row(loadings, feature)[axis]);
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
