#include "engine/core/dense.h"

#include "engine/core/memory.h"

#include <math.h>
#include <string.h>

static void clear_dense(gpointer data) {
  g_free(((KsDense *)data)->values);
}

KsDense *ks_dense_new(gsize rows, gsize columns) {
  KsDense *dense = ks_shared_new(sizeof *dense, clear_dense);
  *dense = (KsDense){rows, columns, g_new0(double, MAX(rows * columns, 1))};
  ks_memory_use_huge_pages(dense->values, rows * columns * sizeof(double));
  return dense;
}

KsDense *ks_dense_copy_rows(const KsDense *dense, gsize first, gsize count) {
  g_assert(first + count <= dense->rows);
  KsDense *copy = ks_dense_new(count, dense->columns);
  memcpy(copy->values, ks_dense_row(dense, first), ks_dense_size(copy));
  return copy;
}

KsDense *ks_dense_select_rows(const KsDense *dense, const guint32 *rows, gsize count) {
  KsDense *selected = ks_dense_new(count, dense->columns);
  for (gsize i = 0; i < count; i++)
    memcpy(ks_dense_row(selected, i), ks_dense_row(dense, rows[i]),
           dense->columns * sizeof(double));
  return selected;
}

KsDense *ks_dense_copy(const KsDense *dense) {
  return ks_dense_copy_rows(dense, 0, dense->rows);
}

gboolean ks_dense_is_finite(const KsDense *dense) {
  for (gsize i = 0; i < dense->rows * dense->columns; i++)
    if (!isfinite(dense->values[i]))
      return FALSE;
  return TRUE;
}
