#include "datasets/recipes/stored.h"

#include "datasets/recipes/words.h"
#include "datasets/table/build.h"
#include "datasets/table/matrix-builder.h"
#include "datasets/table/reporting.h"

static KsMatrix *gather_places(const KsRows *rows, const gssize *places, gsize width,
                               GError **error) {
  const KsMatrix *source = rows->dataset->matrix;
  gboolean is_whole = width == source->columns && rows->count == source->rows;
  for (gsize k = 0; is_whole && k < width; k++)
    is_whole = places[k] == (gssize)k;
  for (gsize i = 0; is_whole && i < rows->count; i++)
    is_whole = rows->rows[i] == i;
  if (is_whole)
    return ks_shared_ref(source);
  gsize row_bytes =
      ks_matrix_is_sparse(source) ? ks_matrix_size(source) / source->rows : width * sizeof(float);
  if (!ks_data_check_room(rows->dataset->name, rows->count, rows->count * row_bytes, error))
    return NULL;
  if (ks_matrix_is_sparse(source)) {
    KsMatrix *matrix = ks_matrix_select_rows(source, rows->rows, rows->count);
    ks_matrix_keep_columns(matrix, places, width);
    return matrix;
  }
  g_autoptr(KsMatrix) matrix = ks_matrix_new(rows->count, width);
  for (gsize i = 0; i < rows->count; i++) {
    if (!ks_progress_check_row(rows->context, "Choosing rows", i, rows->count, error))
      return NULL;
    const float *from = ks_matrix_row(source, rows->rows[i]).values;
    for (gsize k = 0; k < source->columns; k++)
      if (places[k] >= 0)
        matrix->values[i * width + places[k]] = from[k];
  }
  return g_steal_pointer(&matrix);
}

static KsMatrix *gather_columns(const KsRecipe *recipe, const GPtrArray *columns,
                                const KsRows *rows, GError **error) {
  gsize width = columns->len;
  if (!ks_data_check_room(rows->dataset->name, rows->count, rows->count * width * sizeof(float),
                          error))
    return NULL;
  g_autoptr(KsMatrix) matrix = ks_matrix_new(rows->count, width);
  g_autofree double *numbers = g_new(double, rows->dataset->rows);
  for (gsize k = 0; k < width; k++) {
    if (!ks_progress_check(rows->context, "Choosing rows", (double)k / (double)width, error))
      return NULL;
    ks_inputs_read_numbers(
        rows->dataset, columns->pdata[k],
        k < recipe->nameless ? NULL : ks_recipe_get_column(recipe, k - recipe->nameless), numbers);
    for (gsize i = 0; i < rows->count; i++)
      matrix->values[i * width + k] = (float)numbers[rows->rows[i]];
  }
  return g_steal_pointer(&matrix);
}

/* The same rows, dense if they were sparse and sparse if they were dense. */
static KsMatrix *convert(const KsRows *rows, const KsMatrix *matrix, GError **error) {
  if (!ks_data_check_room(rows->dataset->name, matrix->rows,
                          2 * matrix->rows * matrix->columns * sizeof(float), error))
    return NULL;
  KsMatrixBuilder *builder =
      ks_matrix_builder_new(matrix->rows, matrix->columns, !ks_matrix_is_sparse(matrix));
  for (gsize i = 0; i < matrix->rows; i++) {
    ks_matrix_builder_put(builder, ks_matrix_row(matrix, i));
    ks_matrix_builder_end_row(builder);
  }
  return ks_matrix_builder_finish(builder);
}

KsMatrix *ks_stored_gather(const KsRecipe *recipe, const KsInputs *inputs, const KsRows *rows,
                           GError **error) {
  if (recipe->words)
    return ks_words_weigh(recipe, rows, error);
  gsize width = recipe->nameless + ks_recipe_count_columns(recipe, KS_USE_STORED);
  g_autoptr(KsMatrix) matrix = inputs->places ? gather_places(rows, inputs->places, width, error)
                                              : gather_columns(recipe, inputs->stored, rows, error);
  return matrix && ks_matrix_is_sparse(matrix) != recipe->sparse ? convert(rows, matrix, error)
                                                                 : g_steal_pointer(&matrix);
}

gboolean ks_stored_detach(const KsRows *rows, KsMatrix **matrix, GError **error) {
  if (*matrix != rows->dataset->matrix)
    return TRUE;
  if (!ks_data_check_room(rows->dataset->name, rows->count, ks_matrix_size(*matrix), error))
    return FALSE;
  g_autoptr(KsMatrix) shared = *matrix;
  *matrix = ks_matrix_select_rows(shared, rows->rows, rows->count);
  return TRUE;
}
