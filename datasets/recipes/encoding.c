#include "datasets/recipes/encoding.h"

#include "datasets/recipes/counts.h"
#include "datasets/recipes/numbers.h"
#include "datasets/recipes/one-hot.h"
#include "datasets/recipes/scaling.h"
#include "datasets/recipes/stored.h"
#include "datasets/table/matrix-builder.h"
#include "datasets/table/reporting.h"
#include "datasets/table/size-limits.h"

#include <math.h>

void ks_encoded_clear(KsEncoded *encoded) {
  ks_shared_unref(encoded->matrix);
  g_free(encoded->strange);
  g_free(encoded->depth_factors);
}

/* The features that follow the stored ones. */
typedef struct {
  const KsRecipe *recipe;
  const KsMatrix *numbers;
  GPtrArray *codes; /* For each one-hot column, from ks_one_hot_encode(). */
  gsize *widths;
} Additions;

static const KsRecipeColumn *get_one_hot(const Additions *additions, guint index) {
  const KsRecipe *recipe = additions->recipe;
  return ks_recipe_get_column(recipe, recipe->columns->len - additions->codes->len + index);
}

/* Writes a row's entries from feature `first` on, and returns how many there are. */
static gsize list_additions(const Additions *additions, gsize row, gsize first, float *values,
                            guint32 *indices) {
  gsize count = 0;
  for (; count < additions->numbers->columns; count++) {
    values[count] = ks_matrix_row(additions->numbers, row).values[count];
    indices[count] = first++;
  }
  for (guint k = 0; k < additions->codes->len; first += additions->widths[k++]) {
    gint32 code = ((const gint32 *)additions->codes->pdata[k])[row];
    if (code >= 0) {
      values[count] = 1;
      indices[count++] = first + code;
    }
    for (gsize value = 0; code == KS_VALUE_MISSING && value < additions->widths[k]; value++) {
      values[count] = (float)get_one_hot(additions, k)->shares[value];
      indices[count++] = first + value;
    }
  }
  return count;
}

static KsMatrix *widen(const Additions *additions, const KsRows *rows, const KsMatrix *stored,
                       GError **error) {
  gsize width = additions->recipe->full_width;
  gboolean sparse = ks_matrix_is_sparse(stored);
  if (width == stored->columns || (width == additions->numbers->columns && !sparse))
    return ks_shared_ref(width == stored->columns ? stored : additions->numbers);
  if (!ks_data_check_room(rows->dataset->name, rows->count,
                          sparse ? ks_matrix_size(stored) : rows->count * width * sizeof(float),
                          error))
    return NULL;
  KsMatrixBuilder *builder = ks_matrix_builder_new(rows->count, width, sparse);
  g_autofree float *values = g_new0(float, width + 1);
  g_autofree guint32 *indices = g_new0(guint32, width + 1);
  for (gsize i = 0; i < rows->count; i++) {
    if (!ks_progress_check_row(rows->context, "Encoding columns", i, rows->count, error)) {
      ks_shared_unref(ks_matrix_builder_finish(builder));
      return NULL;
    }
    gsize count = list_additions(additions, i, stored->columns, values, indices);
    ks_matrix_builder_put(builder, ks_matrix_row(stored, i));
    ks_matrix_builder_put(builder, (KsRow){count, values, indices});
    ks_matrix_builder_end_row(builder);
  }
  return ks_matrix_builder_finish(builder);
}

static gsize count_missing(KsRow row) {
  gsize missing = 0;
  for (gsize k = 0; k < row.count; k++)
    missing += isnan(row.values[k]) != 0;
  return missing;
}

static void judge_rows(const Additions *additions, const KsMatrix *stored, KsEncoded *out) {
  const KsRecipe *recipe = additions->recipe;
  gsize values = recipe->nameless + recipe->columns->len + (recipe->words != NULL);
  out->strange = g_new0(guint8, stored->rows + 1);
  for (gsize i = 0; i < stored->rows; i++) {
    gsize missing = count_missing(ks_matrix_row(stored, i)) +
                    count_missing(ks_matrix_row(additions->numbers, i));
    for (guint k = 0; k < additions->codes->len; k++) {
      gint32 code = ((const gint32 *)additions->codes->pdata[k])[i];
      missing += code == KS_VALUE_MISSING;
      out->strange[i] |= code == KS_VALUE_UNSEEN;
    }
    out->filled += missing;
    out->strange[i] |=
        2 * missing >= values || (recipe->words && ks_matrix_row(stored, i).count == 0);
  }
}

static gboolean divide_stored(const KsRecipe *recipe, const KsRows *rows, KsMatrix **stored,
                              GError **error) {
  if (recipe->unit == 1)
    return TRUE;
  if (!ks_stored_detach(rows, stored, error))
    return FALSE;
  for (gsize k = 0, count = ks_matrix_count_entries(*stored); k < count; k++)
    (*stored)->values[k] = (float)((*stored)->values[k] / recipe->unit);
  return TRUE;
}

gboolean ks_recipe_encode(const KsRecipe *recipe, const KsInputs *inputs, const KsRows *rows,
                          KsEncoded *out, GError **error) {
  if (!recipe->sparse && recipe->full_width > out->matrix->columns &&
      rows->count > KS_MAXIMUM_CELLS / recipe->full_width)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE,
                        "%s: %zu rows of %zu features pass the limit of %d cells. Use a sample "
                        "(--sample), or fewer one-hot columns.",
                        rows->dataset->name, rows->count, recipe->full_width, KS_MAXIMUM_CELLS);
  g_autoptr(KsMatrix) numbers = ks_numbers_encode(recipe, inputs, rows, error);
  if (!numbers || !divide_stored(recipe, rows, &out->matrix, error))
    return FALSE;
  g_autoptr(GPtrArray) codes = g_ptr_array_new_with_free_func(g_free);
  g_autofree gsize *widths = g_new0(gsize, recipe->columns->len + 1);
  for (guint i = 0; i < recipe->columns->len; i++) {
    const KsRecipeColumn *column = ks_recipe_get_column(recipe, i);
    if (column->use != KS_USE_ONE_HOT)
      continue;
    widths[codes->len] = g_strv_length(column->values);
    g_ptr_array_add(codes, ks_one_hot_encode(column, inputs->columns->pdata[i], rows));
  }
  Additions additions = {recipe, numbers, codes, widths};
  g_autoptr(KsMatrix) stored = g_steal_pointer(&out->matrix);
  judge_rows(&additions, stored, out);
  out->matrix = widen(&additions, rows, stored, error);
  return out->matrix != NULL;
}

gboolean ks_recipe_prepare_counts(const KsRecipe *recipe, const KsRows *rows, KsEncoded *out,
                                  GError **error) {
  if (!recipe->counts.applies)
    return TRUE;
  g_autoptr(KsMatrix) counts = out->matrix;
  out->matrix = ks_counts_apply(recipe, rows, counts, &out->depth_factors, error);
  return out->matrix != NULL;
}

gboolean ks_recipe_scale(const KsRecipe *recipe, const KsRows *rows, KsEncoded *out,
                         GError **error) {
  return (recipe->scale == KS_SCALE_NONE && out->filled == 0) ||
         (ks_stored_detach(rows, &out->matrix, error) &&
          ks_scaling_apply(recipe, rows, out->matrix, error));
}

/* The training rows set the scale, and nothing bounds another row's value on it. */
static gboolean check_finite(const KsRows *rows, const KsMatrix *matrix, GError **error) {
  for (gsize i = 0; i < matrix->rows; i++) {
    KsRow row = ks_matrix_row(matrix, i);
    for (gsize k = 0; k < row.count; k++)
      if (!isfinite(row.values[k]))
        return ks_data_fail(error, KS_ERROR_DATA,
                            "%s, row %u: feature %zu of this row is too far from the training rows "
                            "to be scaled with them. Choose another scale (--scale).",
                            rows->dataset->name, rows->rows[i] + 1, ks_row_column(row, k) + 1);
  }
  return TRUE;
}

gboolean ks_recipe_apply(const KsRecipe *recipe, const KsInputs *inputs, const KsRows *rows,
                         KsEncoded *out, GError **error) {
  out->matrix = ks_stored_gather(recipe, inputs, rows, error);
  return out->matrix && ks_recipe_encode(recipe, inputs, rows, out, error) &&
         ks_recipe_prepare_counts(recipe, rows, out, error) &&
         ks_recipe_scale(recipe, rows, out, error) && check_finite(rows, out->matrix, error);
}

void ks_note_filled(GPtrArray *notes, gsize filled) {
  if (filled > 0)
    ks_notes_add(notes, "%zu missing %s the training mean.", filled,
                 filled == 1 ? "value takes" : "values take");
}
