#include "datasets/loading/sheet.h"

#include "datasets/checks/roles.h"
#include "datasets/checks/steps.h"
#include "datasets/loading/ids.h"
#include "datasets/readers/reader.h"

typedef struct {
  const KsDataset *data, *test;
} Wanted;

static gsize count_test_rows(const Wanted *wanted) {
  return wanted->test ? ks_dataset_count_rows(wanted->test) : 0;
}

static gboolean fits(gsize rows, const Wanted *wanted) {
  gsize own = ks_dataset_count_rows(wanted->data);
  return rows == own || rows == own + count_test_rows(wanted);
}

static gboolean is_text(const KsDataset *labels) {
  return g_str_equal(labels->reading.format, ks_reader_csv.name);
}

static gboolean has_value(const KsColumn *column, const char *value) {
  return column->codes &&
         g_ptr_array_find_with_equal_func(column->levels, value, g_str_equal, NULL);
}

/* Whether the first row is text that never comes again. */
static gboolean starts_with_names(const KsDataset *labels) {
  for (guint i = 0; i < labels->columns->len; i++) {
    const KsColumn *column = labels->columns->pdata[i];
    if (!column->codes)
      return FALSE;
    for (gsize row = 1; row < labels->rows; row++)
      if (column->codes[row] == column->codes[0])
        return FALSE;
  }
  return TRUE;
}

static gboolean starts_with_id(const KsDataset *labels, const KsDataset *data) {
  g_autofree char *first = ks_dataset_spell_cell(labels, labels->columns->pdata[0], 0);
  return ks_ids_contain(data, first);
}

/* Words have no numbers to tell their header by, but their count helps. */
static gboolean misjudged_header(const KsDataset *labels, const Wanted *wanted) {
  if (!labels->has_header)
    return !fits(ks_dataset_count_rows(labels), wanted) &&
           fits(ks_dataset_count_rows(labels) - 1, wanted) && starts_with_names(labels) &&
           !starts_with_id(labels, wanted->data);
  const KsColumn *last = labels->columns->pdata[labels->columns->len - 1];
  if (ks_ids_contain(wanted->data, ((KsColumn *)labels->columns->pdata[0])->name) &&
      labels->columns->len > 1)
    return TRUE;
  if (ks_name_suggests_label(last->name))
    return FALSE;
  if (labels->rows == 0 || has_value(last, last->name))
    return TRUE;
  return labels->columns->len == 1 && last->codes && !fits(ks_dataset_count_rows(labels), wanted) &&
         (fits(ks_dataset_count_rows(labels) + 1, wanted) || ks_column_holds_names(labels, last));
}

/* Whether it is one column with no sign that it should have been more. */
static gboolean is_plain_list(const KsDataset *labels) {
  const KsColumn *column = labels->columns->len == 1 ? labels->columns->pdata[0] : NULL;
  if (!column || !column->codes)
    return FALSE;
  gsize divided = 0;
  for (guint k = 0; k < column->levels->len; k++)
    divided += strpbrk(column->levels->pdata[k], ",;|") != NULL;
  return divided * 2 <= column->levels->len;
}

/* Spaces are part of a label such as "New York", so whole lines are tried first. */
static KsDataset *read_with_separator(const char *path, KsImport *import, KsContext *context,
                                      GError **error) {
  import->separator = KS_SEPARATOR_TAB;
  g_autoptr(KsDataset) labels = ks_dataset_read_checked(path, NULL, import, context, NULL);
  if (labels && (!is_text(labels) || is_plain_list(labels)))
    return g_steal_pointer(&labels);
  import->separator = KS_SEPARATOR_AUTO;
  return ks_dataset_read_checked(path, NULL, import, context, error);
}

/* Skips the blank lines at the end that are too many. */
static gboolean fits_with_blanks(KsDataset *labels, const Wanted *wanted) {
  const KsCells *cells = ks_check_column(labels, 0)->cells;
  for (gsize row = labels->rows;
       !fits(ks_dataset_count_rows(labels), wanted) && row-- > 0 && ks_cells_is_empty(cells, row);)
    ks_dataset_skip_row(labels, row);
  return fits(ks_dataset_count_rows(labels), wanted);
}

/* In a list, a blank line may be a row without a label. */
static KsDataset *read_with_blanks(const char *path, KsImport import, const Wanted *wanted,
                                   KsContext *context) {
  import.keeps_blank_lines = TRUE;
  g_autoptr(KsDataset) labels = ks_dataset_read_checked(path, NULL, &import, context, NULL);
  return labels && fits_with_blanks(labels, wanted) ? g_steal_pointer(&labels) : NULL;
}

KsDataset *ks_sheet_read(const char *path, const KsDataset *data, const KsDataset *test,
                         const KsImport *given, KsContext *context, GError **error) {
  const Wanted wanted = {data, test};
  KsImport import = {.encoding = given->encoding,
                     .decimal = given->decimal,
                     .values = KS_VALUES_MEASUREMENTS,
                     .missing = given->missing,
                     .skip_checks = given->skip_checks};
  g_autoptr(KsDataset) labels = read_with_separator(path, &import, context, error);
  if (labels && is_text(labels) && misjudged_header(labels, &wanted)) {
    import.header = labels->has_header ? KS_HEADER_NO : KS_HEADER_YES;
    ks_shared_unref(labels);
    labels = ks_dataset_read_checked(path, NULL, &import, context, error);
  }
  if (!labels)
    return NULL;
  KsDataset *spaced =
      is_text(labels) && labels->columns->len == 1 && !fits(ks_dataset_count_rows(labels), &wanted)
          ? read_with_blanks(path, import, &wanted, context)
          : NULL;
  if (spaced)
    return spaced;
  if (labels->columns->len > 1 && !ks_dataset_get_default_label(labels)) {
    ks_dataset_pick_row_names(labels);
    KsColumn *first = ks_check_column(labels, 0);
    if (first->role == KS_ROLE_FEATURE && ks_column_numbers_rows(labels, first))
      first->role = ks_dataset_find_role(labels, KS_ROLE_NAME) ? KS_ROLE_EXTRA : KS_ROLE_NAME;
  }
  return g_steal_pointer(&labels);
}

gssize *ks_sheet_match_by_position(const KsDataset *sheet, const KsDataset *data,
                                   const KsDataset *test, GError **error) {
  gsize count = ks_dataset_count_rows(sheet), rows = data->rows + (test ? test->rows : 0);
  gboolean line_by_line = !fits(count, &(Wanted){data, test});
  if (line_by_line && sheet->rows != data->rows && sheet->rows != rows) {
    ks_data_fail(error, KS_ERROR_DATA, "%s has %zu %s, but %s has %zu rows", sheet->name, count,
                 count == 1 ? "row of labels" : "labels", data->name, ks_dataset_count_rows(data));
    return NULL;
  }
  gssize *matches = g_new(gssize, rows);
  for (gsize row = 0, line = 0; row < rows; row++) {
    while (!line_by_line && line < sheet->rows && ks_dataset_skips(sheet, line))
      line++;
    gboolean skips =
        row < data->rows ? ks_dataset_skips(data, row) : ks_dataset_skips(test, row - data->rows);
    matches[row] = line < sheet->rows && (line_by_line || !skips) ? (gssize)line++ : KS_NO_MATCH;
  }
  return matches;
}
