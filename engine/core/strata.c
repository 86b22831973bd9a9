#include "engine/core/strata.h"

#include <math.h>

double ks_labels_get_value(const KsLabels *labels, gsize row) {
  if (!ks_labels_has(labels, row))
    return INFINITY;
  return labels->kind == KS_LABELS_CLASS ? labels->classes[row] : labels->numbers[row];
}

gsize ks_labels_count_labelled(const KsLabels *labels) {
  gsize count = 0;
  for (gsize row = 0; row < labels->count; row++)
    count += ks_labels_has(labels, row) ? 1 : 0;
  return count;
}

static int compare_rows(gconstpointer a, gconstpointer b, gpointer labels) {
  double first = ks_labels_get_value(labels, *(const guint32 *)a);
  double second = ks_labels_get_value(labels, *(const guint32 *)b);
  return (first > second) - (first < second);
}

void ks_labels_sort_rows(const KsLabels *labels, guint32 *rows, gsize count) {
  g_qsort_with_data(rows, (int)count, sizeof *rows, compare_rows, (gpointer)labels);
}
