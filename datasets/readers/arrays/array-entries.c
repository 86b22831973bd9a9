#include "datasets/readers/arrays/array-entries.h"

#include <math.h>

static int compare_entries(gconstpointer first, gconstpointer second) {
  const KsArrayEntry *a = first, *b = second;
  if (a->row != b->row)
    return a->row < b->row ? -1 : 1;
  return (a->column > b->column) - (a->column < b->column);
}

/* True of most files, whether they go by rows or by columns. */
static gboolean columns_rise(const GArray *entries, gsize rows) {
  g_autofree guint32 *next = g_new0(guint32, rows);
  for (guint i = 0; i < entries->len; i++) {
    const KsArrayEntry *entry = &g_array_index(entries, KsArrayEntry, i);
    if (entry->column < next[entry->row])
      return FALSE;
    next[entry->row] = entry->column + 1;
  }
  return TRUE;
}

static gboolean sort_and_sum(GArray *entries) {
  g_array_sort(entries, compare_entries);
  guint kept = 0;
  for (guint i = 1; i < entries->len; i++) {
    KsArrayEntry *last = &g_array_index(entries, KsArrayEntry, kept);
    const KsArrayEntry *entry = &g_array_index(entries, KsArrayEntry, i);
    if (compare_entries(last, entry) == 0)
      last->value += entry->value;
    else
      g_array_index(entries, KsArrayEntry, ++kept) = *entry;
    if (isinf(last->value))
      return FALSE;
  }
  g_array_set_size(entries, kept + 1);
  return TRUE;
}

KsMatrix *ks_array_entries_gather(GArray *entries, gsize rows, gsize columns) {
  if (!columns_rise(entries, rows) && !sort_and_sum(entries))
    return NULL;
  KsMatrix *matrix = ks_matrix_new_sparse(rows, columns, entries->len);
  for (guint i = 0; i < entries->len; i++)
    matrix->starts[g_array_index(entries, KsArrayEntry, i).row]++;
  for (gsize row = 0; row < rows; row++)
    matrix->starts[row + 1] += matrix->starts[row];
  /* Each row fills from its end, which leaves `starts` at its start. */
  for (guint i = entries->len; i-- > 0;) {
    const KsArrayEntry *entry = &g_array_index(entries, KsArrayEntry, i);
    gsize at = --matrix->starts[entry->row];
    matrix->indices[at] = entry->column;
    matrix->values[at] = entry->value;
  }
  return matrix;
}
