#include "datasets/join.h"

#include "datasets/build.h"
#include "datasets/readers/reader.h"
#include "datasets/readers/roles.h"
#include "datasets/text.h"

#include <math.h>

static void move_notes(KsDataset *to, KsDataset *from) {
  g_ptr_array_extend(to->notes, from->notes, NULL, NULL);
  g_ptr_array_set_free_func(from->notes, NULL);
}

/* Fills `column` from row `at` on with the cells of `from`, or as missing if that is NULL. */
static void append_cells(KsColumn *column, gsize at, const KsDataset *source, const KsColumn *from,
                         gsize rows) {
  if (column->numbers) {
    column->numbers = g_renew(double, column->numbers, at + rows);
    for (gsize row = 0; row < rows; row++)
      column->numbers[at + row] = from ? ks_dataset_get_number(source, from, row) : NAN;
  }
  if (!column->codes)
    return;
  g_auto(KsLevels) levels = {0};
  for (guint k = 0; k < column->levels->len; k++)
    ks_levels_add(&levels, column->levels->pdata[k]);
  column->codes = g_renew(gint32, column->codes, at + rows);
  for (gsize row = 0; row < rows; row++) {
    g_autofree char *text = from ? ks_dataset_format_cell(source, from, row) : NULL;
    column->codes[at + row] = text ? ks_levels_add(&levels, text) : -1;
  }
  g_ptr_array_unref(column->levels);
  column->levels = ks_levels_steal(&levels);
}

/* A list of words has no numbers to tell its header by. */
static gboolean header_is_a_label(const KsDataset *labels, gsize wanted_rows) {
  const KsColumn *column = labels->columns->pdata[0];
  if (!labels->has_header || labels->columns->len > 1 || ks_name_suggests_label(column->name))
    return FALSE;
  if (!column->codes)
    return labels->rows == 0;
  return labels->rows + 1 == wanted_rows ||
         g_ptr_array_find_with_equal_func(column->levels, column->name, g_str_equal, NULL);
}

static KsDataset *read_labels(const char *path, gsize wanted_rows, const KsMonitor *monitor,
                              GError **error) {
  KsDataset *labels = ks_read_file(path, NULL, monitor, error);
  if (labels && header_is_a_label(labels, wanted_rows)) {
    ks_shared_unref(labels);
    labels = ks_read_file(path, &(KsImport){.header = KS_HEADER_NO}, monitor, error);
  }
  return labels;
}

static void add_label_columns(KsDataset *dataset, KsDataset *labels) {
  ks_dataset_pick_roles(labels);
  const KsColumn *picked = ks_dataset_find_role(labels, KS_ROLE_LABEL);
  if (!picked)
    picked = labels->columns->pdata[labels->columns->len - 1];
  KsColumn *former = ks_dataset_find_role(dataset, KS_ROLE_LABEL);
  if (former)
    former->role = KS_ROLE_EXTRA;
  dataset->label_reason = "from the labels file";

  for (guint i = 0; i < labels->columns->len; i++) {
    const KsColumn *from = labels->columns->pdata[i];
    const char *name = from == picked && !labels->has_header ? "label" : from->name;
    g_autofree char *unique = ks_dataset_find_column(dataset, name)
                                  ? g_strdup_printf("%s (%s)", name, labels->name)
                                  : g_strdup(name);
    KsColumn *column =
        ks_dataset_add_column(dataset, unique, from == picked ? KS_ROLE_LABEL : KS_ROLE_EXTRA);
    column->categorical = from->categorical;
    if (from->codes) {
      column->codes = g_new(gint32, dataset->rows);
      column->levels = g_ptr_array_new();
    } else {
      column->numbers = g_new(double, dataset->rows);
    }
    append_cells(column, 0, labels, from, labels->rows);
    append_cells(column, labels->rows, NULL, NULL, dataset->rows - labels->rows);
  }
  move_notes(dataset, labels);
}

gboolean ks_dataset_join_labels(KsDataset *dataset, const char *path, const KsMonitor *monitor,
                                GError **error) {
  gsize own_rows = dataset->rows - dataset->test_rows;
  g_autoptr(KsDataset) labels = read_labels(path, own_rows, monitor, error);
  if (!labels)
    return FALSE;
  if (labels->rows != own_rows && labels->rows != dataset->rows)
    return ks_data_fail(error, KS_ERROR_DATA, "%s has %zu labels, but %s has %zu rows",
                        labels->name, labels->rows, dataset->name, own_rows);
  add_label_columns(dataset, labels);
  return TRUE;
}

static const KsColumn *find_partner(const KsDataset *dataset, guint position,
                                    const KsDataset *test) {
  const KsColumn *column = dataset->columns->pdata[position];
  const KsColumn *beside = position < test->columns->len ? test->columns->pdata[position] : NULL;
  if (!dataset->has_header || !test->has_header ||
      (beside && g_str_equal(beside->name, column->name)))
    return beside;
  return ks_dataset_find_column(test, column->name);
}

static gboolean append_column(KsDataset *dataset, guint position, const KsDataset *test,
                              GError **error) {
  KsColumn *column = dataset->columns->pdata[position];
  const KsColumn *from = find_partner(dataset, position, test);
  if (!from && column->role == KS_ROLE_FEATURE)
    return ks_data_fail(error, KS_ERROR_DATA, "%s lacks the column “%s” that %s has", test->name,
                        column->name, dataset->name);
  if (from && from->codes && !column->codes) {
    if (column->role == KS_ROLE_FEATURE || column->role == KS_ROLE_LABEL)
      return ks_data_fail(error, KS_ERROR_DATA, "Column “%s” holds numbers in %s, but text in %s",
                          column->name, dataset->name, test->name);
    from = NULL;
  }
  append_cells(column, dataset->rows, test, from, test->rows);
  if (!from || column->matrix_column < 0)
    return TRUE;
  KsMatrix *matrix = dataset->matrix;
  for (gsize row = 0; row < test->rows; row++) {
    double number =
        from->numbers ? from->numbers[row]
                      : from->offset + ks_matrix_row(test->matrix, row).values[from->matrix_column];
    matrix->values[(dataset->rows + row) * matrix->columns + column->matrix_column] =
        (float)(number - column->offset);
  }
  return TRUE;
}

gboolean ks_dataset_join_test(KsDataset *dataset, const char *path, const KsMonitor *monitor,
                              GError **error) {
  if (!ks_dataset_find_role(dataset, KS_ROLE_FEATURE))
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s is not a table, so it takes no test file. Use --holdout instead.",
                        dataset->name);
  g_autoptr(KsDataset) test = ks_read_file(path, NULL, monitor, error);
  if (!test)
    return FALSE;
  if (test->rows == 0)
    return ks_data_fail(error, KS_ERROR_DATA, "%s has a header but no rows", test->name);
  if ((!dataset->has_header || !test->has_header) && test->columns->len != dataset->columns->len)
    return ks_data_fail(error, KS_ERROR_DATA, "%s has %u columns, but %s has %u", test->name,
                        test->columns->len, dataset->name, dataset->columns->len);
  KsMatrix *matrix = dataset->matrix;
  matrix->rows += test->rows;
  matrix->values = g_renew(float, matrix->values, matrix->rows * matrix->columns);
  for (guint i = 0; i < dataset->columns->len; i++)
    if (!append_column(dataset, i, test, error))
      return FALSE;
  dataset->rows += test->rows;
  dataset->test_rows = test->rows;
  move_notes(dataset, test);
  return TRUE;
}
