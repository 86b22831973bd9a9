#include "engine/core/labels.h"

#include <math.h>
#include <stdatomic.h>

static void clear_labels(gpointer data) {
  KsLabels *labels = data;
  g_free(labels->classes);
  g_free(labels->numbers);
}

KsLabels *ks_labels_new(KsLabelKind kind, gsize count, gsize class_count) {
  static atomic_uint last_id;
  KsLabels *labels = ks_shared_new(sizeof *labels, clear_labels);
  *labels = (KsLabels){kind, count, class_count, .id = atomic_fetch_add(&last_id, 1) + 1};
  if (kind == KS_LABELS_CLASS)
    labels->classes = g_new0(gint32, MAX(count, 1));
  else if (kind == KS_LABELS_NUMBER)
    labels->numbers = g_new0(double, MAX(count, 1));
  return labels;
}

KsLabels *ks_labels_select(const KsLabels *labels, const guint32 *rows, gsize count) {
  KsLabels *selected = ks_labels_new(labels->kind, count, labels->class_count);
  for (gsize i = 0; i < count; i++) {
    gsize row = rows ? rows[i] : i;
    if (selected->classes)
      selected->classes[i] = labels->classes[row];
    if (selected->numbers)
      selected->numbers[i] = labels->numbers[row];
  }
  return selected;
}

void ks_labels_hide(KsLabels *labels, gsize row) {
  if (labels->classes)
    labels->classes[row] = KS_UNLABELLED;
  if (labels->numbers)
    labels->numbers[row] = NAN;
}

gboolean ks_labels_has(const KsLabels *labels, gsize row) {
  if (labels->kind == KS_LABELS_CLASS)
    return labels->classes[row] != KS_UNLABELLED;
  return labels->kind == KS_LABELS_NUMBER && !isnan(labels->numbers[row]);
}

guint32 *ks_labels_list_rows(const KsLabels *labels, gsize begin, gsize end, gsize *count) {
  guint32 *rows = g_new(guint32, end - begin + 1);
  *count = 0;
  for (gsize row = begin; row < end; row++)
    if (ks_labels_has(labels, row))
      rows[(*count)++] = (guint32)row;
  return rows;
}

gboolean ks_labels_vary(const KsLabels *labels) {
  gsize first = 0;
  while (first < labels->count && !ks_labels_has(labels, first))
    first++;
  for (gsize i = first + 1; i < labels->count; i++)
    if (ks_labels_has(labels, i) &&
        (labels->classes ? labels->classes[i] != labels->classes[first]
                         : labels->numbers[i] != labels->numbers[first]))
      return TRUE;
  return FALSE;
}

gboolean ks_labels_equal(const KsLabels *a, const KsLabels *b) {
  return a->kind == b->kind && a->count == b->count && a->class_count == b->class_count &&
         (!a->classes || memcmp(a->classes, b->classes, a->count * sizeof *a->classes) == 0) &&
         (!a->numbers ||
          memcmp((const void *)a->numbers, b->numbers, a->count * sizeof *a->numbers) == 0);
}
