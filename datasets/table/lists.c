#include "datasets/table/lists.h"

#include "datasets/table/size-limits.h"
#include "datasets/table/text.h"
#include "engine/core/memory.h"

#include <float.h>
#include <math.h>

#define UNWATCHED_VALUES (1 << 20)

KsLists *ks_lists_new(void) {
  return g_new0(KsLists, 1);
}

void ks_lists_free(KsLists *lists) {
  g_free(lists->ends);
  g_free(lists->values);
  g_free(lists);
}

static gboolean grow(KsLists *lists) {
  gsize added = MIN(lists->count / 2 + 64, KS_MAXIMUM_CELLS - lists->count);
  if (added == 0 ||
      (added > UNWATCHED_VALUES && (double)(added * sizeof(float)) > ks_memory_get_available()))
    return FALSE;
  float *values = g_try_renew(float, lists->values, lists->count + added);
  if (!values)
    return FALSE;
  lists->values = values;
  lists->capacity += added;
  return TRUE;
}

gboolean ks_lists_add(KsLists *lists, double number) {
  if (lists->count == lists->capacity && !grow(lists))
    return FALSE;
  lists->values[lists->count++] = fabs(number) <= FLT_MAX ? (float)number : NAN;
  return TRUE;
}

void ks_lists_end_row(KsLists *lists) {
  if (lists->rows == lists->row_capacity) {
    lists->row_capacity = 2 * lists->rows + 16;
    lists->ends = g_renew(gsize, lists->ends, lists->row_capacity);
  }
  lists->ends[lists->rows++] = lists->count;
}

char *ks_list_format(const float *values, gsize count) {
  GString *text = g_string_new("[");
  for (gsize k = 0; k < count; k++) {
    g_autofree char *number =
        isnan(values[k]) ? g_strdup("null") : ks_number_format(ks_number_restore(values[k], 0));
    g_string_append(g_string_append(text, k ? ", " : ""), number);
  }
  return g_string_free(g_string_append_c(text, ']'), FALSE);
}
