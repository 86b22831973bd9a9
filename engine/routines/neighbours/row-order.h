/* A numbering of the rows that keeps near ones together. Once a layout outgrows the processor's
 * cache, a pass over a graph is several times quicker in such an order. */
#pragma once

#include "engine/core/dense.h"

typedef struct {
  guint32 *rows;   /* The row at each place. */
  guint32 *places; /* Each row's. */
  guint hash;      /* Of the order, for the keys of cached stages. */
} KsRowOrder;
KS_DEFINE_SHARED(KsRowOrder)

/* Along a curve that fills the plane of a layout's first two axes, which have deviation 1. */
KsRowOrder *ks_row_order_new(const KsDense *layout);

/* In these, a NULL order is the rows' own. */
static inline gsize ks_row_order_get_row(const KsRowOrder *order, gsize place) {
  return order ? order->rows[place] : place;
}

static inline gsize ks_row_order_get_place(const KsRowOrder *order, gsize row) {
  return order ? order->places[row] : row;
}

static inline guint ks_row_order_get_hash(const KsRowOrder *order) {
  return order ? order->hash : 0;
}

/* A copy with its rows in the order. */
KsDense *ks_row_order_apply(const KsRowOrder *order, const KsDense *dense);

/* Writes such a copy's rows back in their own order. */
void ks_row_order_undo(const KsRowOrder *order, const KsDense *ordered, KsDense *out);
