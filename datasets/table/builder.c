#include "datasets/table/builder.h"

#include "datasets/table/build.h"
#include "datasets/table/reporting.h"

#define MOST_RAGGED_ROWS 50
#define USUAL_CELL_BYTES 4

struct KsTable {
  KsDataset *dataset;
  char *file_name;
  gsize width, checked_rows, last_line;
  KsCells **columns;
  KsCellRow first_ragged; /* Without its cells. */
};

KsTable *ks_table_new(const char *file_name, const char *const *names, gsize width,
                      gboolean decimal_comma) {
  g_autofree char *base_name = g_path_get_basename(file_name);
  g_autoptr(KsForms) forms = ks_forms_new(decimal_comma);
  KsTable *table = g_new(KsTable, 1);
  *table = (KsTable){ks_dataset_new(base_name, 0, KS_SCALE_STANDARD), g_strdup(file_name), width,
                     .columns = g_new(KsCells *, width)};
  table->dataset->has_header = names != NULL;
  for (gsize k = 0; k < width; k++) {
    g_autofree char *name =
        names && *names[k] ? g_strdup(names[k]) : g_strdup_printf("column %zu", k + 1);
    table->columns[k] = ks_cells_new(forms);
    ks_dataset_add_column(table->dataset, name, KS_ROLE_FEATURE)->cells = table->columns[k];
  }
  return table;
}

void ks_table_free(KsTable *table) {
  ks_shared_unref(table->dataset);
  g_free(table->file_name);
  g_free(table->columns);
  g_free(table);
}

static gboolean check_room(KsTable *table, gsize line, GError **error) {
  gsize rows = table->dataset->rows, limit = MIN(KS_MAXIMUM_ROWS, KS_MAXIMUM_CELLS / table->width);
  if (rows == limit)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE,
                        "%s, line %zu: a table of %zu columns may have at most %zu rows",
                        table->file_name, line, table->width, limit);
  gsize added = MIN(limit - rows, rows / 2 + 64);
  table->checked_rows += added;
  return ks_data_check_room(table->file_name, rows + added, added * table->width * USUAL_CELL_BYTES,
                            error);
}

static gboolean append(KsTable *table, const KsCellRow *row, GError **error) {
  KsDataset *dataset = table->dataset;
  if (dataset->rows == table->checked_rows && !check_room(table, row->line, error))
    return FALSE;
  gboolean fits = ks_packed_add(&dataset->line_gaps, row->line - dataset->rows);
  for (gsize k = 0; fits && k < table->width; k++)
    fits = k < row->count
               ? ks_cells_add(table->columns[k], row->cells[k], row->quoted && row->quoted[k])
               : ks_cells_add(table->columns[k], "", FALSE);
  dataset->rows++;
  table->last_line = row->line;
  return fits ||
         ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s, line %zu: the table does not fit in memory",
                      table->file_name, row->line);
}

static gboolean fail_ragged(const KsTable *table, const KsCellRow *row, GError **error) {
  return ks_data_fail(error, KS_ERROR_DATA, "%s, line %zu: this row has %zu %s, but the %s has %zu",
                      table->file_name, row->line, row->count, row->count == 1 ? "cell" : "cells",
                      table->dataset->has_header ? "header" : "first row", table->width);
}

/* A row that was cut short must not pass for a footnote. */
static gboolean is_prose(const KsTable *table, const KsCellRow *row) {
  gsize numbers = 0, rows = table->dataset->rows - table->dataset->ragged_rows;
  for (gsize k = 0; k < row->count; k++)
    numbers += ks_cell_kind_has_number(ks_cell_parse(row->cells[k], FALSE).kind) ||
               ks_cell_kind_has_number(ks_cell_parse(row->cells[k], TRUE).kind);
  const char *first = row->cells[0];
  if (rows == 0 || ks_cell_parse(first, FALSE).kind != KS_CELL_TEXT || 2 * numbers > row->count)
    return FALSE;
  gboolean under_numbers = ks_cell_kind_has_number(ks_cells_get(table->columns[0], rows - 1).kind);
  gboolean stands_apart = row->line > table->last_line + 1 || table->dataset->ragged_rows > 0;
  if (row->count == table->width && numbers > 0)
    return FALSE;
  return stands_apart || strchr(first, ':') || *first == '*' || *first == '`' ||
         (strchr(first, ' ') && (under_numbers || row->count == 1));
}

static gboolean append_ragged(KsTable *table, const KsCellRow *row, GError **error) {
  KsDataset *dataset = table->dataset;
  if (dataset->ragged_rows == 0)
    table->first_ragged = (KsCellRow){.count = row->count, .line = row->line};
  if (dataset->ragged_rows == MOST_RAGGED_ROWS || !is_prose(table, row))
    return fail_ragged(table, &table->first_ragged, error);
  g_autoptr(GString) line = g_string_new(row->cells[0]);
  for (gsize k = 1; k < row->count; k++)
    if (*row->cells[k])
      g_string_append_printf(line, ", %s", row->cells[k]);
  dataset->ragged_rows++;
  return append(table, &(KsCellRow){(const char *[]){line->str}, NULL, 1, row->line}, error);
}

gboolean ks_table_add_row(KsTable *table, const KsCellRow *row, GError **error) {
  KsCellRow trimmed = *row;
  while (trimmed.count > table->width && !*row->cells[trimmed.count - 1])
    trimmed.count--;
  return trimmed.count == table->width && table->dataset->ragged_rows == 0
             ? append(table, &trimmed, error)
             : append_ragged(table, &trimmed, error);
}

KsDataset *ks_table_finish(KsTable *table) {
  table->dataset->matrix = ks_matrix_new(table->dataset->rows, 0);
  return g_steal_pointer(&table->dataset);
}
