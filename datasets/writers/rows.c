#include "datasets/writers/rows.h"

#include "datasets/filter/filter.h"
#include "datasets/table/reporting.h"
#include "datasets/table/size-limits.h"
#include "datasets/writers/columns.h"
#include "datasets/writers/csv.h"
#include "datasets/writers/file.h"
#include "datasets/writers/h5ad.h"

#include <math.h>

#define LEAST_CELL_BYTES 4

typedef struct {
  const KsDataset *dataset;
  gboolean text;    /* Whether there are documents that no column holds. */
  GArray *nameless; /* The matrix's columns that belong to no column, unless they count words or
                       come from lists. */
  float *values;    /* Room for a row of the matrix. */
  GString *csv;
} Table;

static GArray *list_nameless(const KsDataset *dataset) {
  GArray *nameless = g_array_new(FALSE, FALSE, sizeof(gsize));
  g_autofree KsColumn **owners = ks_dataset_list_owners(dataset);
  gboolean is_written = dataset->words || ks_dataset_find_role(dataset, KS_ROLE_LISTS);
  for (gsize i = 0; !is_written && i < dataset->matrix->columns; i++)
    if (!owners[i])
      g_array_append_val(nameless, i);
  return nameless;
}

/* The user's own columns come after all that was read. */
static guint count_read(const KsDataset *dataset) {
  return ks_dataset_get_loaded(dataset)->columns->len;
}

static Table new_table(const KsDataset *dataset) {
  return (Table){dataset, dataset->documents && !ks_dataset_find_role(dataset, KS_ROLE_TEXT),
                 list_nameless(dataset), g_new(float, dataset->matrix->columns),
                 g_string_new(NULL)};
}

static GString *finish_table(Table *table) {
  g_array_unref(table->nameless);
  g_free(table->values);
  return table->csv;
}

static void add_header(const Table *table) {
  const KsDataset *dataset = table->dataset;
  for (guint i = 0; i < count_read(dataset); i++)
    ks_csv_add_text(table->csv, ((const KsColumn *)dataset->columns->pdata[i])->name);
  if (table->text)
    ks_csv_add_text(table->csv, "text");
  ks_csv_add_numbered(table->csv, "feature", table->nameless->len);
  for (guint i = count_read(dataset); i < dataset->columns->len; i++)
    ks_csv_add_text(table->csv, ((const KsColumn *)dataset->columns->pdata[i])->name);
}

static void add_row(const Table *table, gsize row) {
  const KsDataset *dataset = table->dataset;
  for (guint i = 0; i < count_read(dataset); i++)
    ks_csv_add_cell(table->csv, dataset, dataset->columns->pdata[i], row);
  if (table->text)
    ks_csv_add_text(table->csv, dataset->documents[row]);
  if (table->nameless->len)
    ks_matrix_read_row(dataset->matrix, row, table->values);
  for (guint i = 0; i < table->nameless->len; i++)
    ks_csv_add_rounded(table->csv, table->values[g_array_index(table->nameless, gsize, i)], "%.9g");
  for (guint i = count_read(dataset); i < dataset->columns->len; i++)
    ks_csv_add_cell(table->csv, dataset, dataset->columns->pdata[i], row);
}

static gboolean check_room(const KsDataset *dataset, gsize rows, GError **error) {
  double cells = (double)rows *
                 (double)MAX(dataset->columns->len, dataset->words ? 0 : dataset->matrix->columns);
  if (cells > KS_MAXIMUM_CELLS)
    return ks_data_fail(
        error, KS_ERROR_TOO_LARGE,
        "As CSV, %s would pass the limit of %d cells. Export the whole table as .h5ad.",
        dataset->name, KS_MAXIMUM_CELLS);
  return ks_data_check_room(dataset->name, rows, (gsize)cells * LEAST_CELL_BYTES, error);
}

gboolean ks_rows_write(const KsPrepared *prepared, const guint8 *flags, const char *path,
                       GError **error) {
  const KsSplit *split = prepared->split;
  gsize count = 0;
  for (gsize point = 0; point < split->points; point++)
    count += flags[point] != 0;
  if (!check_room(split->dataset, count, error))
    return FALSE;
  g_autofree guint32 *points = ks_split_order_points(split);
  Table table = new_table(split->dataset);
  ks_csv_add_text(table.csv, ks_dataset_find_column(split->dataset, "row") ? "source_row" : "row");
  add_header(&table);
  ks_csv_end_row(table.csv);
  for (gsize i = 0; i < split->points; i++) {
    if (!flags[points[i]])
      continue;
    ks_csv_add_number(table.csv, split->source_rows[points[i]] + 1);
    add_row(&table, split->source_rows[points[i]]);
    ks_csv_end_row(table.csv);
  }
  g_autoptr(GString) csv = finish_table(&table);
  return ks_csv_write(csv, path, error);
}

gboolean ks_table_write(const KsDataset *dataset, const char *path, GError **error) {
  Table table = new_table(dataset);
  add_header(&table);
  ks_csv_end_row(table.csv);
  for (gsize row = 0; row < dataset->rows; row++) {
    add_row(&table, row);
    ks_csv_end_row(table.csv);
  }
  g_autoptr(GString) csv = finish_table(&table);
  return ks_csv_write(csv, path, error);
}

/* As in pca_1 and pca_2, or pca2_1 where that is taken. */
static void add_axis_names(const Table *table, const KsEmbedding *embedding, GHashTable *taken) {
  const char *method = embedding->source ? "imported" : embedding->spec.method->name;
  for (int number = 1;; number++) {
    g_autofree char *stem =
        number > 1 ? g_strdup_printf("%s%d_", method, number) : g_strconcat(method, "_", NULL);
    char *first = g_strconcat(stem, "1", NULL);
    if (g_hash_table_add(taken, first) && !ks_dataset_find_column(table->dataset, first)) {
      ks_csv_add_numbered(table->csv, stem, embedding->coordinates->columns);
      return;
    }
  }
}

static void add_places(GString *csv, const GPtrArray *embeddings, gssize point) {
  for (guint i = 0; i < embeddings->len; i++) {
    const KsDense *coordinates = ((const KsEmbedding *)embeddings->pdata[i])->coordinates;
    for (gsize axis = 0; axis < coordinates->columns; axis++)
      if (point < 0)
        ks_csv_add_text(csv, NULL);
      else
        ks_csv_add_number(csv, ks_dense_row(coordinates, point)[axis]);
  }
}

gboolean ks_whole_table_write(const KsSplit *split, const GPtrArray *embeddings, const char *path,
                              GError **error) {
  if (ks_path_has_ending(path, KS_H5AD_SUFFIX))
    return ks_h5ad_write(split, embeddings, path, error);
  g_autoptr(GString) csv = ks_whole_table_format(split, embeddings, error);
  return csv && ks_csv_write(csv, path, error);
}

GString *ks_whole_table_format(const KsSplit *split, const GPtrArray *embeddings, GError **error) {
  const KsDataset *dataset = split->dataset;
  g_autofree guint8 *passes =
      split->options.where ? ks_filter_run(dataset, split->options.where, NULL, NULL) : NULL;
  gsize count = 0;
  for (gsize row = 0; row < dataset->rows; row++)
    count += !passes || passes[row];
  if (!check_room(dataset, count, error))
    return NULL;
  g_autofree guint32 *points_from_1 = g_new0(guint32, dataset->rows);
  for (guint32 point = 0; point < split->points; point++)
    points_from_1[split->source_rows[point]] = point + 1;
  g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Table table = new_table(dataset);
  add_header(&table);
  for (guint i = 0; i < embeddings->len; i++)
    add_axis_names(&table, embeddings->pdata[i], taken);
  ks_csv_end_row(table.csv);
  for (gsize row = 0; row < dataset->rows; row++) {
    if (passes && !passes[row])
      continue;
    add_row(&table, row);
    add_places(table.csv, embeddings, (gssize)points_from_1[row] - 1);
    ks_csv_end_row(table.csv);
  }
  return finish_table(&table);
}
