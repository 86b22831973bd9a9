/* Chooses the label column, and reads it as classes or as numbers. */
#include "datasets/preparation/steps.h"
#include "datasets/readers/roles.h"
#include "datasets/text.h"

#include <math.h>

static gboolean fail_no_column(const KsDataset *dataset, const char *wanted, GError **error) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < dataset->columns->len; i++)
    g_ptr_array_add(names, ((KsColumn *)dataset->columns->pdata[i])->name);
  g_autofree char *list = ks_text_list(names);
  return ks_data_fail(error, KS_ERROR_USAGE, "%s has no column “%s”. It has %u: %s.", dataset->name,
                      wanted, names->len, list);
}

static gboolean choose_column(KsPreparation *preparation, GError **error) {
  const KsDataset *dataset = preparation->dataset;
  const char *wanted = preparation->options->label;
  if (!wanted) {
    preparation->label = ks_dataset_find_role(dataset, KS_ROLE_LABEL);
    if (!preparation->label)
      ks_notes_add(preparation->notes, "No column looks like a label; --label chooses one.");
    else if (dataset->label_reason)
      ks_notes_add(preparation->notes, "The label is “%s”, %s.", preparation->label->name,
                   dataset->label_reason);
    return TRUE;
  }
  if (g_ascii_strcasecmp(wanted, "none") == 0)
    return TRUE;
  guint64 number = 0;
  preparation->label = ks_dataset_find_column(dataset, wanted);
  if (!preparation->label && dataset->columns->len > 0 &&
      g_ascii_string_to_unsigned(wanted, 10, 1, dataset->columns->len, &number, NULL))
    preparation->label = dataset->columns->pdata[number - 1];
  return preparation->label || fail_no_column(dataset, wanted, error);
}

static gboolean read_numbers(KsPreparation *preparation, GError **error) {
  const KsDataset *dataset = preparation->dataset;
  const KsColumn *column = preparation->label;
  preparation->row_labels = ks_labels_new(KS_LABELS_NUMBER, dataset->rows, 0);
  for (gsize row = 0; row < dataset->rows; row++) {
    double *number = &preparation->row_labels->numbers[row];
    *number = column->codes ? NAN : ks_dataset_get_number(dataset, column, row);
    g_autofree char *text = column->codes ? ks_dataset_format_cell(dataset, column, row) : NULL;
    if (text && !(ks_number_parse(text, number) && isfinite(*number)))
      return ks_data_fail(error, KS_ERROR_DATA,
                          "%s, row %zu: the label “%s” in column “%s” is not a number",
                          dataset->name, row + 1, text, column->name);
  }
  return TRUE;
}

static int compare_names(gconstpointer a, gconstpointer b) {
  return ks_text_compare_naturally(*(const char *const *)a, *(const char *const *)b);
}

static gboolean read_classes(KsPreparation *preparation, GError **error) {
  const KsDataset *dataset = preparation->dataset;
  g_auto(KsLevels) levels = {0};
  KsLabels *labels = preparation->row_labels = ks_labels_new(KS_LABELS_CLASS, dataset->rows, 0);
  for (gsize row = 0; row < dataset->rows; row++) {
    g_autofree char *text = ks_dataset_format_cell(dataset, preparation->label, row);
    labels->classes[row] = text ? ks_levels_add(&levels, text) : KS_UNLABELLED;
    if (labels->classes[row] >= KS_MAXIMUM_CLASSES)
      return ks_data_fail(error, KS_ERROR_DATA,
                          "%s: column “%s” has more than %d values, too many for classes. Choose "
                          "another --label.",
                          dataset->name, preparation->label->name, KS_MAXIMUM_CLASSES);
  }
  if (!levels.names)
    return TRUE;
  for (guint k = 0; k < levels.names->len; k++)
    g_ptr_array_add(preparation->class_names, g_strdup(levels.names->pdata[k]));
  g_ptr_array_sort(preparation->class_names, compare_names);
  labels->class_count = preparation->class_names->len;
  g_autofree gint32 *ranks = g_new(gint32, labels->class_count);
  for (guint k = 0; k < labels->class_count; k++)
    ranks[ks_levels_add(&levels, preparation->class_names->pdata[k])] = (gint32)k;
  for (gsize row = 0; row < dataset->rows; row++)
    if (labels->classes[row] != KS_UNLABELLED)
      labels->classes[row] = ranks[labels->classes[row]];
  return TRUE;
}

gboolean ks_prepare_labels(KsPreparation *preparation, GError **error) {
  if (!choose_column(preparation, error))
    return FALSE;
  if (!preparation->label) {
    preparation->row_labels = ks_labels_new(KS_LABELS_NONE, preparation->dataset->rows, 0);
    return TRUE;
  }
  preparation->prepared->label_name = g_strdup(preparation->label->name);
  const KsDataOptions *options = preparation->options;
  gboolean as_classes = options->label_kind == KS_LABELS_NONE
                            ? ks_column_holds_classes(preparation->dataset, preparation->label)
                            : options->label_kind == KS_LABELS_CLASS;
  return as_classes ? read_classes(preparation, error) : read_numbers(preparation, error);
}
