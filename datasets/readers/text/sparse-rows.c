#include "datasets/readers/text/sparse-rows.h"

#include "datasets/table/build.h"
#include "datasets/table/size-limits.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
  guint32 column;
  double value;
} Entry;

void ks_sparse_rows_clear(KsSparseRows *rows) {
  g_free(rows->starts);
  g_free(rows->indices);
  g_free(rows->values);
}

static gboolean grow_entries(KsSparseRows *rows, const KsLines *lines, GError **error) {
  if (rows->entries == KS_MAXIMUM_CELLS)
    return ks_lines_fail(lines, error, KS_ERROR_TOO_LARGE, "a file may have at most %d values",
                         KS_MAXIMUM_CELLS);
  gsize capacity = MIN(KS_MAXIMUM_CELLS, rows->entries + rows->entries / 2 + 1024);
  /* The values are copied to single precision at the end. */
  gsize bytes =
      (capacity - rows->entries) * (sizeof(guint32) + sizeof(double)) + capacity * sizeof(float);
  if (!ks_data_check_room(lines->input->name, rows->rows + 1, bytes, error))
    return FALSE;
  guint32 *indices = g_try_renew(guint32, rows->indices, capacity);
  if (indices)
    rows->indices = indices;
  double *values = indices ? g_try_renew(double, rows->values, capacity) : NULL;
  if (!values)
    return ks_lines_fail(lines, error, KS_ERROR_TOO_LARGE, "the data does not fit in memory");
  rows->values = values;
  rows->entry_capacity = capacity;
  return TRUE;
}

gboolean ks_sparse_rows_add(KsSparseRows *rows, const KsLines *lines, guint32 column, double value,
                            GError **error) {
  if (value == 0)
    return TRUE;
  if (rows->entries == rows->entry_capacity && !grow_entries(rows, lines, error))
    return FALSE;
  rows->indices[rows->entries] = column;
  rows->values[rows->entries++] = value;
  return TRUE;
}

static int compare_entries(const void *a, const void *b) {
  guint32 first = ((const Entry *)a)->column, second = ((const Entry *)b)->column;
  return (first > second) - (first < second);
}

static void sort_row(KsSparseRows *rows, gsize start) {
  gsize count = rows->entries - start, rising = 1;
  while (rising < count && rows->indices[start + rising - 1] < rows->indices[start + rising])
    rising++;
  if (rising >= count)
    return;
  g_autofree Entry *entries = g_new(Entry, count);
  for (gsize k = 0; k < count; k++)
    entries[k] = (Entry){rows->indices[start + k], rows->values[start + k]};
  qsort(entries, count, sizeof *entries, compare_entries);
  for (gsize k = 0; k < count; k++) {
    rows->indices[start + k] = entries[k].column;
    rows->values[start + k] = entries[k].value;
  }
}

gboolean ks_sparse_rows_end_row(KsSparseRows *rows, const KsLines *lines, GError **error) {
  if (rows->rows == KS_MAXIMUM_ROWS)
    return ks_lines_fail(lines, error, KS_ERROR_TOO_LARGE, "a file may have at most %d rows",
                         KS_MAXIMUM_ROWS);
  if (rows->rows == rows->row_capacity) {
    rows->row_capacity = 2 * rows->rows + 64;
    rows->starts = g_renew(gsize, rows->starts, rows->row_capacity + 1);
    rows->starts[0] = 0;
  }
  sort_row(rows, rows->starts[rows->rows]);
  rows->starts[++rows->rows] = rows->entries;
  return TRUE;
}

static void finish_dense(const KsSparseRows *rows, KsDataset *dataset, guint32 first_column,
                         gsize width) {
  dataset->matrix = ks_matrix_new(rows->rows, 0);
  g_autofree double **numbers = g_new0(double *, width + 1);
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = dataset->columns->pdata[i];
    if (column->matrix_column >= 0)
      numbers[column->matrix_column] = column->numbers = g_new0(double, rows->rows);
    column->matrix_column = -1;
  }
  for (gsize row = 0; row < rows->rows; row++)
    for (gsize entry = rows->starts[row]; entry < rows->starts[row + 1]; entry++)
      numbers[rows->indices[entry] - first_column][row] = rows->values[entry];
}

gboolean ks_sparse_rows_finish(KsSparseRows *rows, KsDataset *dataset, guint32 first_column,
                               gsize width, gboolean dense, GError **error) {
  dataset->rows = rows->rows;
  dataset->default_scale = dense ? KS_SCALE_STANDARD : KS_SCALE_NONE;
  if (dense) {
    /* Zeros have taken no room so far. */
    if (!ks_data_check_room(dataset->name, rows->rows, rows->rows * width * sizeof(double), error))
      return FALSE;
    finish_dense(rows, dataset, first_column, width);
    return TRUE;
  }
  float *values = g_new(float, MAX(rows->entries, 1));
  guint32 *indices = g_renew(guint32, g_steal_pointer(&rows->indices), MAX(rows->entries, 1));
  for (gsize entry = 0; entry < rows->entries; entry++) {
    values[entry] = (float)rows->values[entry];
    indices[entry] -= first_column;
  }
  dataset->matrix =
      ks_matrix_new_take(rows->rows, width, values, g_steal_pointer(&rows->starts), indices);
  return TRUE;
}
