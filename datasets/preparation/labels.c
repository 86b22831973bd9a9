#include "datasets/preparation/labels.h"

#include "datasets/checks/roles.h"
#include "datasets/edits/binding.h"
#include "datasets/table/levels.h"
#include "datasets/table/reporting.h"
#include "datasets/table/text.h"

#include <math.h>

static const KsNoteKind no_label = {"label", NULL, "label", "choose one", FALSE};
static const KsNoteKind twins = {"twin-classes", NULL, "label-type", "read them as numbers", FALSE};

typedef struct {
  const KsDataset *dataset;
  const KsDataOptions *options;
  GPtrArray *notes;
  KsRowLabels *out;
} Reading;

static gboolean choose_column(const Reading *reading, GError **error) {
  const KsDataset *dataset = reading->dataset;
  const char *wanted = reading->options->label;
  if (!wanted) {
    reading->out->column = ks_dataset_get_default_label(dataset);
    if (!reading->out->column)
      ks_notes_report(reading->notes, &no_label, NULL, NULL, "No column looks like a label.");
    else if (dataset->label_reason)
      ks_notes_add(reading->notes, "The label is “%s”, %s.", reading->out->column->name,
                   dataset->label_reason);
    return TRUE;
  }
  if (g_ascii_strcasecmp(wanted, "none") == 0)
    return TRUE;
  reading->out->column = ks_dataset_choose_column(dataset, wanted, error);
  if (reading->out->column && !ks_column_is_simple(reading->out->column))
    return ks_data_fail(error, KS_ERROR_USAGE,
                        "%s: column “%s” holds the documents, so it cannot be the label",
                        dataset->name, reading->out->column->name);
  return reading->out->column != NULL;
}

static gboolean read_numbers(const Reading *reading, GError **error) {
  const KsDataset *dataset = reading->dataset;
  const KsColumn *column = reading->out->column;
  reading->out->labels = ks_labels_new(KS_LABELS_NUMBER, dataset->rows, 0);
  for (gsize row = 0; row < dataset->rows; row++) {
    double *number = &reading->out->labels->numbers[row];
    *number = column->codes ? NAN : ks_dataset_get_number(dataset, column, row);
    g_autofree char *text = column->codes ? ks_dataset_format_cell(dataset, column, row) : NULL;
    if (text && !(ks_number_parse(text, number) && isfinite(*number)))
      return ks_data_fail(error, KS_ERROR_DATA,
                          "%s, row %zu: the label “%s” in column “%s” is not a number",
                          dataset->name, row + 1, text, column->name);
  }
  return TRUE;
}

/* Classes are in order, so those that are one number stand side by side. */
static void note_twins(const Reading *reading) {
  char **names = (char **)reading->out->class_names->pdata;
  for (guint k = 1; k < reading->out->class_names->len; k++) {
    double first, second;
    if (ks_number_parse(names[k - 1], &first) && ks_number_parse(names[k], &second) &&
        first == second) {
      ks_notes_report(reading->notes, &twins, reading->out->column->name, "number",
                      "Classes are compared as text, so “%s” and “%s” are two.", names[k - 1],
                      names[k]);
      return;
    }
  }
}

static gboolean read_classes(const Reading *reading, GError **error) {
  const KsDataset *dataset = reading->dataset;
  KsLabels *labels = reading->out->labels = ks_labels_new(KS_LABELS_CLASS, dataset->rows, 0);
  if (!ks_column_rank_values(dataset, reading->out->column, KS_MAXIMUM_CLASSES, labels->classes,
                             reading->out->class_names))
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s: column “%s” has more than %d values, too many for classes. Choose "
                        "another label (--label).",
                        dataset->name, reading->out->column->name, KS_MAXIMUM_CLASSES);
  labels->class_count = reading->out->class_names->len;
  note_twins(reading);
  const char *last =
      labels->class_count ? reading->out->class_names->pdata[labels->class_count - 1] : "";
  if (!reading->out->column->codes && ks_cell_parse(last, FALSE).kind == KS_CELL_TEXT)
    ks_notes_add(reading->notes, "“%s” is a class of its own among the numbers of “%s”.", last,
                 reading->out->column->name);
  return TRUE;
}

void ks_row_labels_clear(KsRowLabels *labels) {
  ks_shared_unref(labels->labels);
  ks_shared_unref(labels->as_read);
  g_clear_pointer(&labels->class_names, g_ptr_array_unref);
}

static gboolean read_labels(const KsDataset *dataset, const KsDataOptions *options,
                            GPtrArray *notes, KsRowLabels *out, GError **error) {
  const Reading *reading = &(Reading){dataset, options, notes, out};
  out->class_names = g_ptr_array_new_with_free_func(g_free);
  if (!choose_column(reading, error))
    return FALSE;
  if (!reading->out->column) {
    if (options->shuffle_labels)
      ks_notes_add(reading->notes, "There is no label, so shuffling has no effect.");
    if (options->label_kind != KS_LABELS_NONE)
      ks_notes_add(reading->notes, "There is no label, so its type has no effect.");
    reading->out->labels = ks_labels_new(KS_LABELS_NONE, reading->dataset->rows, 0);
    return TRUE;
  }

  gboolean as_classes = options->label_kind == KS_LABELS_NONE
                            ? ks_column_holds_classes(reading->dataset, reading->out->column)
                            : options->label_kind == KS_LABELS_CLASS;
  return as_classes ? read_classes(reading, error) : read_numbers(reading, error);
}

gboolean ks_row_labels_read(const KsDataset *dataset, const KsDataOptions *options,
                            GPtrArray *notes, KsRowLabels *out, GError **error) {
  if (!read_labels(dataset, options, notes, out, error))
    return FALSE;
  if (!out->column || out->column->origin == KS_COLUMN_READ) {
    out->read_column = out->column;
    out->as_read = ks_shared_ref(out->labels);
    return TRUE;
  }
  const KsOwnColumn *own = ks_edits_find(ks_dataset_get_edits(dataset), out->column->name);
  gboolean corrects = own && own->origin == KS_COLUMN_CORRECTED &&
                      ks_dataset_find_column(dataset->loaded, own->basis);
  if (!corrects)
    ks_notes_add(
        notes,
        "Groups that were found in this data flatter every method’s error, held out or not.");
  KsDataOptions plain = {.label = corrects ? own->basis : (char[]){"none"},
                         .label_kind = KS_LABELS_CLASS};
  g_autoptr(GPtrArray) unheard = ks_notes_new();
  g_auto(KsRowLabels) original = {0};
  if (!read_labels(dataset, &plain, unheard, &original, error))
    return FALSE;
  out->read_column = original.column;
  out->as_read = g_steal_pointer(&original.labels);
  return TRUE;
}
