/* A column's values, wherever they are kept. */
#include "datasets/table/dataset.h"
#include "datasets/table/text.h"

#include <math.h>

static float find_in_matrix(const KsMatrix *matrix, gssize column, gsize row) {
  return column < 0 ? NAN : ks_row_get(ks_matrix_row(matrix, row), column);
}

static double get_as_read(const KsDataset *dataset, const KsColumn *column, gsize row) {
  if (column->cells)
    return ks_cell_get_number(ks_cells_get(column->cells, row));
  if (column->numbers)
    return column->numbers[row];
  return ks_number_restore(find_in_matrix(dataset->matrix, column->matrix_column, row), 0);
}

static gboolean is_missing(const KsDataset *dataset, const KsColumn *column, gsize row,
                           double number) {
  for (guint i = 0; column->missing_codes && i < column->missing_codes->len; i++)
    if (number == g_array_index(column->missing_codes, double, i))
      return TRUE;
  return !isfinite(number) || ks_dataset_skips(dataset, row);
}

double ks_dataset_get_number(const KsDataset *dataset, const KsColumn *column, gsize row) {
  double number = get_as_read(dataset, column, row);
  return is_missing(dataset, column, row, number) ? NAN : number;
}

void ks_dataset_read_numbers(const KsDataset *dataset, const KsColumn *column, double *numbers) {
  if (column->cells)
    ks_cells_read_numbers(column->cells, numbers);
  else if (column->numbers)
    memcpy(numbers, column->numbers, dataset->rows * sizeof *numbers);
  else
    for (gsize row = 0; row < dataset->rows; row++)
      numbers[row] = find_in_matrix(dataset->matrix, column->matrix_column, row);
  if (column->cells && !column->missing_codes && !dataset->skipped)
    return;
  for (gsize row = 0; row < dataset->rows; row++)
    if (is_missing(dataset, column, row, numbers[row]))
      numbers[row] = NAN;
}

char *ks_dataset_spell_cell(const KsDataset *dataset, const KsColumn *column, gsize row) {
  if (column->cells)
    return ks_cells_spell(column->cells, row);
  if (column->codes)
    return g_strdup(column->codes[row] < 0 ? "" : column->levels->pdata[column->codes[row]]);
  if (column->lists)
    return ks_list_format(column->lists->values + ks_lists_get_start(column->lists, row),
                          ks_lists_get_length(column->lists, row));
  if (column->role == KS_ROLE_LISTS)
    return ks_list_format(ks_matrix_row(dataset->matrix, row).values, dataset->matrix->columns);
  double number = get_as_read(dataset, column, row);
  number = column->single ? ks_number_restore((float)number, 0) : number;
  return isnan(number) ? g_strdup("") : ks_number_format(number);
}

char *ks_dataset_format_cell(const KsDataset *dataset, const KsColumn *column, gsize row) {
  if (column->codes)
    return column->codes[row] < 0 ? NULL : g_strdup(column->levels->pdata[column->codes[row]]);
  return isnan(ks_dataset_get_number(dataset, column, row))
             ? NULL
             : ks_dataset_spell_cell(dataset, column, row);
}

char *ks_dataset_name_cell(const KsDataset *dataset, const KsColumn *column, gsize row) {
  if (column->codes || !column->cells || ks_dataset_skips(dataset, row))
    return ks_dataset_format_cell(dataset, column, row);
  KsCell cell = ks_cells_get(column->cells, row);
  if (cell.kind == KS_CELL_TEXT)
    return ks_cells_spell(column->cells, row);
  char *text = ks_dataset_format_cell(dataset, column, row);
  if (!text || cell.kind != KS_CELL_NUMBER)
    return text;
  double number = ks_cell_get_number(cell);
  if (column->extent.whole && number == rint(number) && fabs(number) < 1e15 &&
      !ks_cells_has_leading_zero(column->cells, row)) {
    g_free(text);
    return g_strdup_printf("%" G_GINT64_FORMAT, (gint64)number);
  }
  return ks_cells_has_decimal_comma(column->cells, row) && !strchr(text, '.')
             ? g_strdelimit(text, ",", '.')
             : text;
}
