/* Chooses the label column, and reads it as classes or as numbers. */
#include "datasets/checks/roles.h"
#include "datasets/preparation/steps.h"
#include "datasets/table/text.h"

#include <math.h>

static const KsNoteKind no_label = {"label", NULL, "label", "choose one", FALSE};
static const KsNoteKind twins = {"twin-classes", NULL, "label-type", "read them as numbers", FALSE};

static gboolean choose_column(KsPreparation *preparation, GError **error) {
  const KsDataset *dataset = preparation->dataset;
  const char *wanted = preparation->options->label;
  if (!wanted) {
    preparation->label = ks_dataset_get_default_label(dataset);
    if (!preparation->label)
      ks_notes_report(preparation->notes, &no_label, NULL, NULL, "No column looks like a label.");
    else if (dataset->label_reason)
      ks_notes_add(preparation->notes, "The label is “%s”, %s.", preparation->label->name,
                   dataset->label_reason);
    return TRUE;
  }
  if (g_ascii_strcasecmp(wanted, "none") == 0)
    return TRUE;
  preparation->label = ks_dataset_choose_column(dataset, wanted, error);
  if (preparation->label && preparation->label->role == KS_ROLE_TEXT)
    return ks_data_fail(error, KS_ERROR_USAGE,
                        "%s: column “%s” holds the documents, so it cannot be the label",
                        dataset->name, preparation->label->name);
  return preparation->label != NULL;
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

gboolean ks_column_rank_values(const KsDataset *dataset, const KsColumn *column, gint32 limit,
                               gint32 *codes, GPtrArray *names) {
  g_auto(KsLevels) levels = {0};
  /* From a value to an earlier row that has it, for naming every row's value is slow. */
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_double_hash, g_double_equal, g_free, NULL);
  for (gsize row = 0; row < dataset->rows; row++) {
    double value = column->codes ? column->codes[row] : ks_dataset_get_number(dataset, column, row);
    const gint32 *earlier = g_hash_table_lookup(seen, &value);
    if (earlier && column->cells && !column->codes &&
        !ks_cells_equal(column->cells, row, earlier - codes))
      earlier = NULL;
    g_autofree char *text = earlier ? NULL : ks_dataset_name_cell(dataset, column, row);
    codes[row] = earlier ? *earlier : text ? ks_levels_add(&levels, text) : KS_UNLABELLED;
    if (text && !isnan(value))
      g_hash_table_insert(seen, g_memdup2(&value, sizeof value), &codes[row]);
    if (codes[row] >= limit)
      return FALSE;
  }
  if (!levels.names)
    return TRUE;
  for (guint k = 0; k < levels.names->len; k++)
    g_ptr_array_add(names, g_strdup(levels.names->pdata[k]));
  g_ptr_array_sort(names, compare_names);
  g_autofree gint32 *ranks = g_new(gint32, names->len);
  for (guint k = 0; k < names->len; k++)
    ranks[ks_levels_add(&levels, names->pdata[k])] = (gint32)k;
  for (gsize row = 0; row < dataset->rows; row++)
    if (codes[row] != KS_UNLABELLED)
      codes[row] = ranks[codes[row]];
  return TRUE;
}

/* Classes are in order, so those that are one number stand side by side. */
static void note_twins(KsPreparation *preparation) {
  char **names = (char **)preparation->class_names->pdata;
  for (guint k = 1; k < preparation->class_names->len; k++) {
    double first, second;
    if (ks_number_parse(names[k - 1], &first) && ks_number_parse(names[k], &second) &&
        first == second) {
      ks_notes_report(preparation->notes, &twins, preparation->label->name, "number",
                      "Classes are compared as text, so “%s” and “%s” are two.", names[k - 1],
                      names[k]);
      return;
    }
  }
}

static gboolean read_classes(KsPreparation *preparation, GError **error) {
  const KsDataset *dataset = preparation->dataset;
  KsLabels *labels = preparation->row_labels = ks_labels_new(KS_LABELS_CLASS, dataset->rows, 0);
  if (!ks_column_rank_values(dataset, preparation->label, KS_MAXIMUM_CLASSES, labels->classes,
                             preparation->class_names))
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s: column “%s” has more than %d values, too many for classes. Choose "
                        "another label (--label).",
                        dataset->name, preparation->label->name, KS_MAXIMUM_CLASSES);
  labels->class_count = preparation->class_names->len;
  note_twins(preparation);
  const char *last =
      labels->class_count ? preparation->class_names->pdata[labels->class_count - 1] : "";
  if (!preparation->label->codes && ks_cell_parse(last, FALSE).kind == KS_CELL_TEXT)
    ks_notes_add(preparation->notes, "“%s” is a class of its own among the numbers of “%s”.", last,
                 preparation->label->name);
  return TRUE;
}

gboolean ks_prepare_labels(KsPreparation *preparation, GError **error) {
  if (!choose_column(preparation, error))
    return FALSE;
  const KsDataOptions *options = preparation->options;
  if (!preparation->label) {
    if (options->shuffle_labels)
      ks_notes_add(preparation->notes, "There is no label, so shuffling has no effect.");
    if (options->label_kind != KS_LABELS_NONE)
      ks_notes_add(preparation->notes, "There is no label, so its type has no effect.");
    preparation->row_labels = ks_labels_new(KS_LABELS_NONE, preparation->dataset->rows, 0);
    return TRUE;
  }
  preparation->prepared->label_name = g_strdup(preparation->label->name);
  gboolean as_classes = options->label_kind == KS_LABELS_NONE
                            ? ks_column_holds_classes(preparation->dataset, preparation->label)
                            : options->label_kind == KS_LABELS_CLASS;
  return as_classes ? read_classes(preparation, error) : read_numbers(preparation, error);
}
