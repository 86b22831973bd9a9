/* The edges from one row of a graph, and sorts for them that are several times quicker than
 * qsort(). Both keep the order of ties. */
#pragma once

#include <glib.h>

typedef struct {
  guint32 to;
  float weight;
} KsEdge;

/* By rising `to`. */
void ks_edges_sort_by_end(KsEdge *edges, gsize count);

/* By falling weight, none of which may be negative. */
void ks_edges_sort_by_weight(KsEdge *edges, gsize count);

/* A weight below `faint` becomes that, by a chance in proportion to it, or else 0. The draw is the
 * same in both directions between rows `i` and `j`. */
static inline float ks_edge_sample_weight(float weight, float faint, guint64 i, guint64 j) {
  guint64 bits = (MIN(i, j) << 32 | MAX(i, j)) * 0x9e3779b97f4a7c15U;
  double draw = (double)((bits ^ bits >> 32) * 0xd6e8feb86659fd93U >> 11) * 0x1p-53;
  return weight > faint * draw ? MAX(weight, faint) : 0;
}
