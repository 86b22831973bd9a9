/* Appends the features that are not in the data set's matrix. */
#include "datasets/preparation/steps.h"
#include "datasets/table/matrix-builder.h"
#include "datasets/table/size-limits.h"

/* A one-hot column. */
typedef struct {
  const KsColumn *column;
  gsize first, width; /* Its features. */
  gint32 *codes;      /* Each row's value, or KS_UNLABELLED. */
  gint32 *places;     /* Each value's feature, or -1 if no training row has it. */
  float *means;       /* Of its features, over the training rows that have a value. */
} Addition;

static void clear_addition(gpointer data) {
  Addition *addition = data;
  g_free(addition->codes);
  g_free(addition->places);
  g_free(addition->means);
}

static gboolean plan_one_hot(KsPreparation *preparation, Addition *addition, GPtrArray *names,
                             GError **error) {
  const KsDataset *dataset = preparation->dataset;
  g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
  addition->codes = g_new(gint32, dataset->rows);
  if (!ks_column_rank_values(dataset, addition->column, KS_MAXIMUM_LEVELS, addition->codes, values))
    return ks_data_fail(
        error, KS_ERROR_DATA,
        "%s: column “%s” has more than %d values, too many to one-hot encode (--one-hot)",
        dataset->name, addition->column->name, KS_MAXIMUM_LEVELS);
  gsize counts[KS_MAXIMUM_LEVELS] = {0}, known = 0;
  for (gsize i = 0; i < preparation->points; i++) {
    gint32 code = addition->codes[preparation->prepared->source_rows[i]];
    if (code == KS_UNLABELLED) {
      preparation->filled++;
    } else if (i < preparation->train_points) {
      counts[code]++;
      known++;
    }
  }
  addition->places = g_new(gint32, values->len);
  addition->means = g_new(float, values->len);
  addition->width = 0;
  for (guint k = 0; k < values->len; k++) {
    addition->places[k] = counts[k] ? (gint32)addition->width : -1;
    if (!counts[k])
      continue;
    addition->means[addition->width++] = (float)((double)counts[k] / (double)known);
    g_ptr_array_add(names, g_strconcat(addition->column->name, "=", values->pdata[k], NULL));
  }
  return TRUE;
}

/* Writes the addition's entries for a row, and returns how many there are. */
static gsize encode(const Addition *addition, gsize row, float *values, guint32 *indices) {
  gint32 code = addition->codes[row];
  if (code != KS_UNLABELLED) {
    values[0] = 1;
    indices[0] = addition->first + addition->places[code];
    return addition->places[code] >= 0;
  }
  for (gsize k = 0; k < addition->width; k++) {
    values[k] = addition->means[k];
    indices[k] = addition->first + k;
  }
  return addition->width;
}

/* Replaces the matrix of the points from `first` on with a wider one of the same kind. */
static gboolean widen(const KsPreparation *preparation, KsMatrix **matrix, gsize first,
                      const GArray *additions, gsize width, GError **error) {
  const KsMatrix *narrow = *matrix, *numbers = preparation->numbers[first > 0];
  if (width == numbers->columns && !ks_matrix_is_sparse(narrow)) {
    KS_SHARED_SET(*matrix, numbers);
    return TRUE;
  }
  gsize bytes =
      ks_matrix_is_sparse(narrow) ? ks_matrix_size(narrow) : narrow->rows * width * sizeof(float);
  if (!ks_data_check_room(preparation->dataset->name, narrow->rows, bytes, error))
    return FALSE;
  KsMatrixBuilder *rows = ks_matrix_builder_new(narrow->rows, width, ks_matrix_is_sparse(narrow));
  g_autofree float *values = g_new(float, width + 1);
  g_autofree guint32 *indices = g_new(guint32, width + 1);
  for (gsize i = 0; i < narrow->rows; i++) {
    if (!ks_monitor_check_row(preparation->monitor, "Encoding columns", i, narrow->rows, error)) {
      ks_shared_unref(ks_matrix_builder_finish(rows));
      return FALSE;
    }
    gsize count = 0;
    for (; count < numbers->columns; count++) {
      values[count] = ks_matrix_row(numbers, i).values[count];
      indices[count] = narrow->columns + count;
    }
    for (guint k = 0; k < additions->len; k++)
      count +=
          encode(&g_array_index(additions, Addition, k),
                 preparation->prepared->source_rows[first + i], values + count, indices + count);
    ks_matrix_builder_put(rows, ks_matrix_row(narrow, i));
    ks_matrix_builder_put(rows, (KsRow){count, values, indices});
    ks_matrix_builder_end_row(rows);
  }
  ks_shared_unref(*matrix);
  *matrix = ks_matrix_builder_finish(rows);
  return TRUE;
}

static gboolean append(KsPreparation *preparation, GArray *additions, GError **error) {
  KsPrepared *prepared = preparation->prepared;
  gsize own = preparation->train->columns;
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  for (gsize k = 0; k < own; k++)
    g_ptr_array_add(names, prepared->feature_names ? g_strdup(prepared->feature_names[k])
                                                   : g_strdup_printf("feature %zu", k + 1));
  for (guint k = 0; k < preparation->number_columns->len; k++)
    g_ptr_array_add(names, g_strdup(((KsColumn *)preparation->number_columns->pdata[k])->name));
  for (guint k = 0; k < additions->len; k++) {
    Addition *addition = &g_array_index(additions, Addition, k);
    addition->first = names->len;
    if (!plan_one_hot(preparation, addition, names, error))
      return FALSE;
  }
  gsize width = names->len;
  if (!ks_matrix_is_sparse(preparation->train) && width > KS_MAXIMUM_CELLS / preparation->points)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE,
                        "%s: %zu rows of %zu features pass the limit of %d cells. Use a sample "
                        "(--sample), or fewer one-hot columns.",
                        preparation->dataset->name, preparation->points, width, KS_MAXIMUM_CELLS);
  g_ptr_array_add(names, NULL);
  g_strfreev(prepared->feature_names);
  prepared->feature_names = (GStrv)g_ptr_array_steal(names, NULL);
  return widen(preparation, &preparation->train, 0, additions, width, error) &&
         widen(preparation, &preparation->test, preparation->train_points, additions, width, error);
}

gboolean ks_prepare_added_features(KsPreparation *preparation, GError **error) {
  const KsDataset *dataset = preparation->dataset;
  g_autoptr(GArray) additions = g_array_new(FALSE, FALSE, sizeof(Addition));
  g_array_set_clear_func(additions, clear_addition);
  for (guint i = 0; i < dataset->columns->len; i++) {
    const KsColumn *column = dataset->columns->pdata[i];
    if (preparation->prepared->used_columns[i] && column->role == KS_ROLE_ONE_HOT)
      g_array_append_val(additions, ((Addition){.column = column}));
  }
  if (additions->len + preparation->number_columns->len > 0 &&
      !append(preparation, additions, error))
    return FALSE;
  return preparation->train->columns > 0 ||
         ks_data_fail(error, KS_ERROR_DATA,
                      "%s has no column of numbers besides its label and row names. Text can be "
                      "one-hot encoded (--one-hot) or read as documents (--text-column).",
                      dataset->name);
}
