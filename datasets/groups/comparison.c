/* The groups that markers are sought for. */
#include "datasets/checks/roles.h"
#include "datasets/groups/markers.h"
#include "datasets/table/levels.h"
#include "datasets/table/reporting.h"

void ks_comparison_clear(KsComparison *comparison) {
  g_clear_pointer(&comparison->labels, ks_shared_unref);
  g_clear_pointer(&comparison->names, g_strfreev);
}

/* Rows that the user has not named are part of the rest. Those that a file leaves blank may be of
 * any class. */
static KsComparison compare(const KsLabels *labels, GStrv names, const KsColumn *column) {
  gboolean is_from_file = column->origin == KS_COLUMN_READ || column->origin == KS_COLUMN_CORRECTED;
  KsComparison comparison = {ks_labels_select(labels, NULL, labels->count), g_strdupv(names),
                             is_from_file};
  for (gsize point = 0; !is_from_file && point < labels->count; point++)
    if (!ks_labels_has(labels, point))
      comparison.labels->classes[point] = (gint32)labels->class_count;
  comparison.labels->class_count += !is_from_file;
  return comparison;
}

gboolean ks_comparison_of_column(const KsSplit *split, const KsColumn *column,
                                 KsComparison *comparison, GError **error) {
  g_autoptr(KsLabels) rows = ks_labels_new(KS_LABELS_CLASS, split->dataset->rows, 0);
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  if (!ks_column_holds_classes(split->dataset, column) ||
      !ks_column_rank_values(split->dataset, column, KS_MAXIMUM_CLASSES, rows->classes, names))
    return ks_data_fail(error, KS_ERROR_DATA,
                        "Markers compare groups, and “%s” has too many values", column->name);
  rows->class_count = names->len;
  g_autoptr(KsLabels) labels = ks_labels_select(rows, split->source_rows, split->points);
  *comparison = compare(labels, (GStrv)names->pdata, column);
  return TRUE;
}

gboolean ks_comparison_of_label(const KsSplit *split, KsComparison *comparison, GError **error) {
  if (!split->labels->classes)
    return ks_data_fail(error, KS_ERROR_DATA,
                        "Markers compare classes, but %s. Choose a label with classes (--label).",
                        split->label ? "the label is a number" : "there is no label");
  *comparison = compare(split->labels, split->class_names, split->label);
  return TRUE;
}

KsComparison ks_comparison_of_points(const guint8 *flags, gsize count, const char *name) {
  KsLabels *labels = ks_labels_new(KS_LABELS_CLASS, count, 2);
  for (gsize point = 0; point < count; point++)
    labels->classes[point] = !flags[point];
  return (KsComparison){labels, g_strdupv((char *[]){(char *)name, NULL}), FALSE};
}

KsComparison ks_comparison_narrow(const KsComparison *all, gint32 one, gint32 other) {
  KsLabels *labels = ks_labels_new(KS_LABELS_CLASS, all->labels->count, 2);
  for (gsize point = 0; point < labels->count; point++) {
    gint32 own = all->labels->classes[point];
    gboolean opposes = own != KS_UNLABELLED && (other < 0 || own == other);
    labels->classes[point] = own == one ? 0 : opposes ? 1 : KS_UNLABELLED;
  }
  return (KsComparison){labels, g_strdupv((char *[]){all->names[one], NULL}), all->has_p_values};
}
