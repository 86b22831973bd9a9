#include "datasets/writers/rows.h"

#include "datasets/writers/columns.h"
#include "datasets/writers/csv.h"

#include <math.h>

typedef struct {
  const KsDataset *dataset;
  gboolean text;    /* Whether there are documents that no column holds. */
  GArray *nameless; /* The matrix's columns that belong to no column, unless they count words. */
  float *values;    /* Room for a row of the matrix. */
  GString *csv;
} Table;

static GArray *list_nameless(const KsDataset *dataset) {
  GArray *nameless = g_array_new(FALSE, FALSE, sizeof(gsize));
  g_autofree KsColumn **owners = ks_dataset_list_owners(dataset);
  for (gsize i = 0; !dataset->words && i < dataset->matrix->columns; i++)
    if (!owners[i])
      g_array_append_val(nameless, i);
  return nameless;
}

static void add_header(const Table *table) {
  const KsDataset *dataset = table->dataset;
  ks_csv_add_text(table->csv, ks_dataset_find_column(dataset, "row") ? "source_row" : "row");
  for (guint i = 0; i < dataset->columns->len; i++)
    ks_csv_add_text(table->csv, ((const KsColumn *)dataset->columns->pdata[i])->name);
  if (table->text)
    ks_csv_add_text(table->csv, "text");
  ks_csv_add_numbered(table->csv, "feature", table->nameless->len);
  ks_csv_end_row(table->csv);
}

static void add_row(const Table *table, gsize row) {
  const KsDataset *dataset = table->dataset;
  ks_csv_add_number(table->csv, (double)row + 1);
  for (guint i = 0; i < dataset->columns->len; i++) {
    g_autofree char *cell = ks_dataset_spell_cell(dataset, dataset->columns->pdata[i], row);
    ks_csv_add_text(table->csv, cell);
  }
  if (table->text)
    ks_csv_add_text(table->csv, dataset->documents[row]);
  if (table->nameless->len)
    ks_matrix_read_row(dataset->matrix, row, table->values);
  for (guint i = 0; i < table->nameless->len; i++) {
    float value = table->values[g_array_index(table->nameless, gsize, i)];
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    ks_csv_add_text(table->csv,
                    isnan(value) ? NULL : g_ascii_formatd(text, sizeof text, "%.9g", value));
  }
  ks_csv_end_row(table->csv);
}

gboolean ks_rows_write(const KsPrepared *prepared, const guint8 *flags, const char *path,
                       GError **error) {
  const KsDataset *dataset = prepared->split->dataset;
  g_autofree guint8 *wanted = g_new0(guint8, dataset->rows);
  for (gsize point = 0; point < ks_problem_count_points(prepared->problem); point++)
    wanted[prepared->split->source_rows[point]] = flags[point];
  g_autoptr(GArray) nameless = list_nameless(dataset);
  g_autofree float *values = g_new(float, dataset->matrix->columns);
  g_autoptr(GString) csv = g_string_new(NULL);
  Table table = {dataset, dataset->documents && !ks_dataset_find_role(dataset, KS_ROLE_TEXT),
                 nameless, values, csv};
  add_header(&table);
  for (gsize row = 0; row < dataset->rows; row++)
    if (wanted[row])
      add_row(&table, row);
  return ks_csv_write(csv, path, error);
}

gboolean ks_table_write(const KsDataset *dataset, const char *path, GError **error) {
  g_autoptr(GString) csv = g_string_new(NULL);
  for (guint i = 0; i < dataset->columns->len; i++)
    ks_csv_add_text(csv, ((const KsColumn *)dataset->columns->pdata[i])->name);
  ks_csv_end_row(csv);
  for (gsize row = 0; row < dataset->rows; row++) {
    for (guint i = 0; i < dataset->columns->len; i++)
      ks_csv_add_cell(csv, dataset, dataset->columns->pdata[i], row);
    ks_csv_end_row(csv);
  }
  return ks_csv_write(csv, path, error);
}
