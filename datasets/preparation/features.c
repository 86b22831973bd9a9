/* Gathers the chosen rows of a table or an array, without the label. */
#include "datasets/preparation/steps.h"
#include "datasets/text.h"

#include <string.h>

static void name_features(KsPreparation *preparation) {
  const KsDataset *dataset = preparation->dataset;
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_autoptr(GPtrArray) left_out = g_ptr_array_new();
  gsize features = 0;
  for (guint i = 0; i < dataset->columns->len; i++) {
    const KsColumn *column = dataset->columns->pdata[i];
    if (column == preparation->label)
      continue;
    if (column->role == KS_ROLE_FEATURE) {
      g_strv_builder_add(names, column->name);
      preparation->offsets[features++] = column->offset;
    } else {
      g_ptr_array_add(left_out, column->name);
    }
  }
  if (features == 0)
    return;
  preparation->prepared->feature_names = g_strv_builder_end(names);
  g_autofree char *list = ks_text_list(left_out);
  if (left_out->len > 0)
    ks_notes_add(preparation->notes, "Not used as features: %s.", list);
}

static KsMatrix *gather_sparse(const KsMatrix *source, const guint32 *rows, gsize count,
                               gssize label) {
  KsMatrix *matrix = ks_matrix_select_rows(source, rows, count);
  if (label < 0)
    return matrix;
  g_autofree gsize *kept = g_new(gsize, source->columns);
  for (gsize k = 0; k + 1 < source->columns; k++)
    kept[k] = k + (k >= (gsize)label);
  ks_sparse_keep_columns(matrix, kept, source->columns - 1);
  return matrix;
}

static KsMatrix *gather(const KsPreparation *preparation, gsize first, gsize count,
                        GError **error) {
  const KsMatrix *source = preparation->dataset->matrix;
  const guint32 *rows = preparation->prepared->source_rows + first;
  gssize label = preparation->label ? preparation->label->matrix_column : -1;
  if (label < 0 && count == source->rows)
    return ks_shared_ref(source);
  if (ks_matrix_is_sparse(source))
    return gather_sparse(source, rows, count, label);

  gsize width = source->columns - (label >= 0), before = label >= 0 ? (gsize)label : width;
  g_autoptr(KsMatrix) matrix = ks_matrix_new(count, width);
  for (gsize i = 0; i < count; i++) {
    if (!ks_monitor_check_row(preparation->monitor, "Choosing rows", i, count, error))
      return NULL;
    const float *from = ks_matrix_row(source, rows[i]).values;
    float *to = matrix->values + i * width;
    memcpy(to, from, before * sizeof *to);
    if (before < width)
      memcpy(to + before, from + before + 1, (width - before) * sizeof *to);
  }
  return g_steal_pointer(&matrix);
}

gboolean ks_prepare_features(KsPreparation *preparation, GError **error) {
  gsize train_points = preparation->train_points;
  preparation->offsets = g_new0(double, preparation->dataset->matrix->columns);
  name_features(preparation);
  preparation->train = gather(preparation, 0, train_points, error);
  if (!preparation->train)
    return FALSE;
  if (preparation->train->columns == 0)
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s has no column of numbers besides its label and row names",
                        preparation->dataset->name);
  preparation->test = gather(preparation, train_points, preparation->points - train_points, error);
  return preparation->test != NULL;
}
