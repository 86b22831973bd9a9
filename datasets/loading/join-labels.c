/* Appends a labels file's columns. */
#include "datasets/loading/join.h"

#include "datasets/checks/roles.h"
#include "datasets/readers/reader.h"
#include "datasets/table/build.h"

#include <string.h>

/* A labels file may cover the training rows alone, or the test rows too. */
typedef struct {
  gsize training, all;
} Wanted;

static gboolean fits(gsize rows, Wanted wanted) {
  return rows == wanted.training || rows == wanted.all;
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

/* Words have no numbers to tell their header by, but their count helps. */
static gboolean misjudged_header(const KsDataset *labels, Wanted wanted) {
  if (!labels->has_header)
    return !fits(labels->rows, wanted) && fits(labels->rows - 1, wanted) &&
           starts_with_names(labels);
  const KsColumn *last = labels->columns->pdata[labels->columns->len - 1];
  if (ks_name_suggests_label(last->name))
    return FALSE;
  if (labels->rows == 0 || has_value(last, last->name))
    return TRUE;
  return labels->columns->len == 1 && last->codes && !fits(labels->rows, wanted) &&
         (fits(labels->rows + 1, wanted) || ks_column_holds_names(labels, last));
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
static KsDataset *read_labels(const char *path, Wanted wanted, const KsMonitor *monitor,
                              GError **error) {
  KsImport import = {.separator = KS_SEPARATOR_TAB};
  KsDataset *labels = ks_read_file(path, &import, monitor, NULL);
  if (!labels || (is_text(labels) && !is_plain_list(labels))) {
    ks_shared_unref(labels);
    import.separator = KS_SEPARATOR_AUTO;
    labels = ks_read_file(path, &import, monitor, error);
  }
  if (!labels || !is_text(labels) || !misjudged_header(labels, wanted))
    return labels;
  import.header = labels->has_header ? KS_HEADER_NO : KS_HEADER_YES;
  ks_shared_unref(labels);
  return ks_read_file(path, &import, monitor, error);
}

/* Makes a column a class into one column of classes, in place of the rest. */
static gboolean merge_one_hot(KsDataset *labels) {
  gboolean only_numbers = !labels->words && labels->matrix->columns >= MAX(labels->columns->len, 2);
  for (guint i = 0; i < labels->columns->len; i++)
    only_numbers &= !ks_name_suggests_label(((KsColumn *)labels->columns->pdata[i])->name);
  double *classes = only_numbers ? ks_matrix_decode_one_hot(labels->matrix) : NULL;
  if (!classes)
    return FALSE;
  g_ptr_array_set_size(labels->columns, 0);
  labels->lent_label = NULL;
  KsColumn *column = ks_dataset_add_column(labels, "label", KS_ROLE_LABEL);
  column->numbers = classes;
  column->categorical = TRUE;
  ks_notes_add(labels->notes, "%s has a column for each class; the classes are numbered from 0.",
               labels->name);
  return TRUE;
}

static gboolean pick_in_array(KsDataset *labels, GError **error) {
  if (ks_dataset_get_default_label(labels))
    return TRUE;
  if (labels->words || labels->matrix->columns != 1)
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s has %zu values a row, but a labels file must have one", labels->name,
                        labels->matrix->columns);
  g_autofree KsColumn **owners = ks_dataset_list_owners(labels);
  KsColumn *column = owners[0] ? owners[0] : ks_dataset_add_column(labels, "label", KS_ROLE_LABEL);
  column->role = KS_ROLE_LABEL;
  column->matrix_column = 0;
  return TRUE;
}

static void pick_in_table(KsDataset *labels) {
  if (labels->columns->len > 1 && !ks_dataset_get_default_label(labels)) {
    ks_dataset_pick_row_names(labels);
    ks_dataset_pick_label(labels, FALSE);
  }
  KsColumn *label = ks_dataset_get_default_label(labels);
  for (guint i = labels->columns->len; !label && i-- > 0;)
    if (((KsColumn *)labels->columns->pdata[i])->role != KS_ROLE_NAME)
      label = labels->columns->pdata[i];
  if (!label)
    return;
  if (label->codes &&
      (ks_column_holds_names(labels, label) || label->levels->len > KS_MAXIMUM_CLASSES))
    label->role = ks_dataset_find_role(labels, KS_ROLE_NAME) ? KS_ROLE_EXTRA : KS_ROLE_NAME;
  else
    label->role = KS_ROLE_LABEL;
}

static void add_column(KsDataset *dataset, const KsDataset *labels, const KsColumn *from,
                       gsize rows) {
  KsRole role =
      from->role == KS_ROLE_LABEL || from->role == KS_ROLE_NAME ? from->role : KS_ROLE_EXTRA;
  KsColumn *former = ks_dataset_find_role(dataset, role);
  if (former)
    former->role = KS_ROLE_EXTRA;
  const char *name = labels->has_header || role == KS_ROLE_EXTRA ? from->name
                     : role == KS_ROLE_LABEL                     ? "label"
                                                                 : "name";
  g_autofree char *unique = ks_dataset_find_column(dataset, name)
                                ? g_strdup_printf("%s (%s)", name, labels->name)
                                : g_strdup(name);
  KsColumn *column = ks_dataset_add_column(dataset, unique, role);
  column->categorical = from->categorical;
  if (from->codes) {
    column->codes = g_new(gint32, rows);
    column->levels = g_ptr_array_new();
  } else {
    column->numbers = g_new(double, rows);
  }
  ks_column_append_cells(column, 0, labels, from, labels->rows);
  ks_column_append_cells(column, labels->rows, NULL, NULL, rows - labels->rows);
  if (role == KS_ROLE_LABEL)
    dataset->label_reason = "from the labels file";
}

gboolean ks_dataset_join_labels(KsDataset *dataset, const char *path, gsize test_rows,
                                const KsMonitor *monitor, GError **error) {
  Wanted wanted = {dataset->rows - dataset->test_rows, dataset->rows + test_rows};
  g_autoptr(KsDataset) labels = read_labels(path, wanted, monitor, error);
  if (!labels)
    return FALSE;
  if (!fits(labels->rows, wanted))
    return ks_data_fail(error, KS_ERROR_DATA, "%s has %zu %s, but %s has %zu rows", labels->name,
                        labels->rows, labels->rows == 1 ? "row of labels" : "labels", dataset->name,
                        wanted.training);
  gboolean is_array = ks_dataset_has_nameless_features(labels) ||
                      ks_reader_find_named(labels->reading.format)->choices & KS_CHOOSES_SAMPLES_IN;
  if (merge_one_hot(labels) || !is_array ||
      labels->matrix->columns == 0) /* An array of text is a column. */
    pick_in_table(labels);
  else if (!pick_in_array(labels, error))
    return FALSE;
  for (guint i = 0; i < labels->columns->len; i++)
    add_column(dataset, labels, labels->columns->pdata[i], wanted.all);
  ks_dataset_join_notes(dataset, labels);
  if (!ks_dataset_get_default_label(labels))
    ks_notes_add(dataset->notes, "%s has a different name for each row, so it gives no classes.",
                 labels->name);
  return TRUE;
}
