/* Joins a graph that is in pieces. */
#pragma once

#include "engine/routines/neighbours/neighbours.h"

typedef struct {
  guint32 from, to;
  float length;
} KsLink;

/* The KsLinks of least total length that connect a graph over the rows of `train`, whose edges
 * count in both directions: one fewer than its pieces. */
GArray *ks_link_pieces(KsContext *context, const KsMatrix *graph, const KsMatrix *train,
                       KsMetric metric);
