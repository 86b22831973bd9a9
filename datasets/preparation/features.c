/* Gathers the chosen rows and the feature columns of the data set's matrix. */
#include "datasets/preparation/steps.h"

static KsMatrix *gather(const KsPreparation *preparation, gsize first, gsize count,
                        const gssize *places, gsize width, GError **error) {
  const KsMatrix *source = preparation->dataset->matrix;
  const guint32 *rows = preparation->prepared->source_rows + first;
  if (width == source->columns && count == source->rows)
    return ks_shared_ref(source);
  gsize row_bytes =
      ks_matrix_is_sparse(source) ? ks_matrix_size(source) / source->rows : width * sizeof(float);
  if (!ks_data_check_room(preparation->dataset->name, count, count * row_bytes, error))
    return NULL;
  if (ks_matrix_is_sparse(source)) {
    KsMatrix *matrix = ks_matrix_select_rows(source, rows, count);
    if (width < source->columns)
      ks_matrix_keep_columns(matrix, places, width);
    return matrix;
  }

  g_autoptr(KsMatrix) matrix = ks_matrix_new(count, width);
  for (gsize i = 0; i < count; i++) {
    if (!ks_monitor_check_row(preparation->monitor, "Choosing rows", i, count, error))
      return NULL;
    const float *from = ks_matrix_row(source, rows[i]).values;
    for (gsize k = 0; k < source->columns; k++)
      if (places[k] >= 0)
        matrix->values[i * width + places[k]] = from[k];
  }
  return g_steal_pointer(&matrix);
}

gboolean ks_prepare_features(KsPreparation *preparation, GError **error) {
  const KsDataset *dataset = preparation->dataset;
  gsize columns = dataset->matrix->columns, width = 0, train_points = preparation->train_points;
  g_autofree gssize *places = g_new0(gssize, columns + 1);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (guint i = 0; i < dataset->columns->len; i++) {
    const KsColumn *column = dataset->columns->pdata[i];
    gboolean used = preparation->prepared->used_columns[i] && column->role != KS_ROLE_ONE_HOT;
    if (column->matrix_column >= 0 && used)
      g_strv_builder_add(names, column->name);
    else if (column->matrix_column >= 0)
      places[column->matrix_column] = -1;
  }
  for (gsize k = 0; k < columns; k++)
    places[k] = places[k] < 0 ? -1 : (gssize)width++;
  if (!ks_dataset_has_nameless_features(dataset))
    preparation->prepared->feature_names = g_strv_builder_end(names);
  preparation->train = gather(preparation, 0, train_points, places, width, error);
  if (preparation->train)
    preparation->test =
        gather(preparation, train_points, preparation->points - train_points, places, width, error);
  return preparation->test != NULL;
}
