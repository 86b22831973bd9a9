#include "datasets/checks/steps.h"

#include <math.h>

#define SAMPLED_ROWS 200
#define NAMED_ROWS 4

gboolean ks_column_leans_to_numbers(const KsDataset *dataset, const KsColumn *column) {
  if (!column->cells)
    return !column->codes;
  gsize count = MIN(dataset->rows, SAMPLED_ROWS);
  gssize lead = 0;
  for (gsize i = 0; i < count; i++) {
    KsCellKind kind = ks_cells_get(column->cells, i * dataset->rows / count).kind;
    lead += ks_cell_kind_has_number(kind) - (kind == KS_CELL_TEXT);
  }
  return lead > 0;
}

KsMatrix *ks_check_sample_features(const KsDataset *dataset, gsize cells) {
  gsize features = ks_dataset_count_features(dataset);
  gsize count = MIN(dataset->rows, CLAMP(cells / features, 1, SAMPLED_ROWS));
  KsMatrix *sample = ks_matrix_new(count, features);
  g_autofree KsColumn **owners = ks_dataset_list_owners(dataset);
  g_autofree float *stored = g_new(float, dataset->matrix->columns + 1);
  for (gsize i = 0; i < count; i++) {
    gsize row = i * dataset->rows / count;
    float *out = sample->values + i * features;
    ks_matrix_read_row(dataset->matrix, row, stored);
    for (gsize k = 0; k < dataset->matrix->columns; k++)
      if (!owners[k])
        *out++ = stored[k];
    for (guint k = 0; k < dataset->columns->len; k++) {
      const KsColumn *column = ks_check_column(dataset, k);
      if (column->role == KS_ROLE_FEATURE)
        *out++ = column->matrix_column >= 0 ? stored[column->matrix_column]
                                            : (float)ks_dataset_get_number(dataset, column, row);
    }
  }
  return sample;
}

void ks_check_skip_rows(KsDataset *dataset, const GArray *rows, const KsNoteKind *kind,
                        const char *one, const char *several) {
  if (rows->len == 0)
    return;
  g_autoptr(GString) places = g_string_new(NULL);
  for (guint i = 0; i < rows->len; i++) {
    gsize row = g_array_index(rows, gsize, i);
    ks_dataset_skip_row(dataset, row);
    g_autofree char *place = i < NAMED_ROWS ? ks_dataset_locate(dataset, row) : NULL;
    if (place)
      g_string_append_printf(places, "%s%s", i ? ", " : "", place);
  }
  if (rows->len == 1)
    ks_notes_report(dataset->notes, kind, NULL, kind->option ? kind->name : NULL,
                    "The row on %s is %s, and is left out.", places->str, one);
  else
    ks_notes_report(dataset->notes, kind, NULL, kind->option ? kind->name : NULL,
                    "%u rows are %s, and are left out: %s%s.", rows->len, several, places->str,
                    rows->len > NAMED_ROWS ? " and more" : "");
}

void ks_check_set_aside(KsDataset *dataset, KsColumn *column, const KsNoteKind *kind,
                        const char *reason) {
  column->role = KS_ROLE_EXTRA;
  g_autofree char *item = ks_list_item_escape(column->name);
  ks_notes_report(dataset->notes, kind, column->name, item, "“%s” %s, so it is not a feature.",
                  column->name, reason);
}

static void widen(KsExtent *extent, double number) {
  if (isnan(number))
    return;
  extent->count++;
  extent->minimum = MIN(extent->minimum, number);
  extent->maximum = MAX(extent->maximum, number);
  extent->whole = extent->whole && number == rint(number);
}

KsExtent ks_extent_measure(const double *numbers, gsize count) {
  KsExtent extent = {0, INFINITY, -INFINITY, TRUE};
  for (gsize i = 0; i < count; i++)
    widen(&extent, numbers[i]);
  return extent;
}

/* Row by row, since a column of the matrix lies far apart in memory. */
static void measure_matrix(const KsDataset *dataset) {
  const KsMatrix *matrix = dataset->matrix;
  g_autofree KsColumn **owners = ks_dataset_list_owners(dataset);
  if (ks_matrix_is_sparse(matrix) || !owners[0])
    return;
  for (gsize row = 0; row < matrix->rows; row++)
    for (gsize k = 0; k < matrix->columns && !ks_dataset_skips(dataset, row); k++)
      if (owners[k])
        widen(&owners[k]->extent, matrix->values[row * matrix->columns + k]);
}

gboolean ks_check_measure(KsDataset *dataset, KsContext *context, GError **error) {
  g_autofree double *numbers = g_new(double, dataset->rows + 1);
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = ks_check_column(dataset, i);
    column->extent = ks_extent_measure(NULL, 0);
    if (!column->codes && column->matrix_column < 0 && column->role != KS_ROLE_LISTS) {
      if (!ks_progress_check(context, "Checking", (double)i / dataset->columns->len, error))
        return FALSE;
      if (column->cells)
        ks_dataset_read_numbers(dataset, column, numbers);
      for (gsize row = 0; !column->cells && row < dataset->rows; row++)
        numbers[row] = ks_dataset_skips(dataset, row) ? NAN : column->numbers[row];
      column->extent = ks_extent_measure(numbers, dataset->rows);
    }
  }
  measure_matrix(dataset);
  return TRUE;
}

void ks_check_keep_numbers(const KsDataset *dataset, KsColumn *column) {
  if (column->numbers || column->matrix_column < 0)
    return;
  column->numbers = g_new(double, dataset->rows);
  for (gsize row = 0; row < dataset->rows; row++)
    column->numbers[row] = ks_matrix_row(dataset->matrix, row).values[column->matrix_column];
}
