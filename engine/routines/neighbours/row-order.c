#include "engine/routines/neighbours/row-order.h"

#include <math.h>
#include <string.h>

#define AXIS_BITS 12

static void clear_order(gpointer data) {
  KsRowOrder *order = data;
  g_free(order->rows);
  g_free(order->places);
}

/* Morton's code: the bits of the two axes in turn. The arctangent bounds an axis. */
static guint32 find_code(const KsDense *layout, gsize row) {
  guint32 code = 0;
  for (gsize axis = 0; axis < MIN(layout->columns, 2); axis++) {
    double share = 0.5 + atan(ks_dense_row(layout, row)[axis]) / G_PI;
    guint32 cell = (guint32)fmax(share * ((1 << AXIS_BITS) - 1), 0);
    for (gsize bit = 0; bit < AXIS_BITS; bit++)
      code |= (cell >> bit & 1) << (2 * bit + axis);
  }
  return code;
}

static int compare_codes(gconstpointer a, gconstpointer b, gpointer data) {
  const guint32 *codes = data;
  guint32 first = codes[*(const guint32 *)a], second = codes[*(const guint32 *)b];
  return (first > second) - (first < second);
}

KsRowOrder *ks_row_order_new(const KsDense *layout) {
  KsRowOrder *order = ks_shared_new(sizeof *order, clear_order);
  order->rows = g_new(guint32, layout->rows);
  order->places = g_new(guint32, layout->rows);
  g_autofree guint32 *codes = g_new(guint32, layout->rows);
  for (guint32 row = 0; row < layout->rows; row++) {
    order->rows[row] = row;
    codes[row] = find_code(layout, row);
  }
  g_qsort_with_data(order->rows, (int)layout->rows, sizeof *order->rows, compare_codes, codes);
  for (guint32 place = 0; place < layout->rows; place++)
    order->places[order->rows[place]] = place;
  g_autoptr(GBytes) bytes = g_bytes_new_static(order->rows, layout->rows * sizeof *order->rows);
  order->hash = MAX(g_bytes_hash(bytes), 1);
  return order;
}

static void select_rows(const guint32 *listed, const KsDense *from, KsDense *to) {
  if (!listed)
    memcpy(to->values, from->values, ks_dense_size(from));
  for (gsize i = 0; listed && i < from->rows; i++)
    for (gsize k = 0; k < from->columns; k++)
      ks_dense_row(to, i)[k] = ks_dense_row(from, listed[i])[k];
}

KsDense *ks_row_order_apply(const KsRowOrder *order, const KsDense *dense) {
  KsDense *ordered = ks_dense_new(dense->rows, dense->columns);
  select_rows(order ? order->rows : NULL, dense, ordered);
  return ordered;
}

void ks_row_order_undo(const KsRowOrder *order, const KsDense *ordered, KsDense *out) {
  select_rows(order ? order->places : NULL, ordered, out);
}
