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
