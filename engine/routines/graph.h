/* Weighted graphs, as sparse matrices: entry (i, j) is the edge from i to j. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/matrix.h"

typedef struct {
  guint32 to;
  float weight;
} KsEdge;

/* Appends the edges from rows `begin` up to `end` to `edges`, a row at a time and in any order
 * within a row, and writes how many each row has to counts[row]. It runs in a parallel chunk. */
typedef void (*KsEdgeFunc)(gsize begin, gsize end, GArray *edges, gsize *counts,
                           gconstpointer data);

/* The graph whose edges `func` lists. */
KsMatrix *ks_graph_build(KsContext *context, gsize rows, gsize columns, KsEdgeFunc func,
                         gconstpointer data);

/* The graph with every edge reversed, which transposes any sparse matrix. */
KsMatrix *ks_graph_transpose(const KsMatrix *graph);

/* The symmetric graph whose edges weigh `combine` of their two directions, of which a missing one
 * is 0. Edges that then weigh 0 are left out. */
KsMatrix *ks_graph_symmetrise(KsContext *context, const KsMatrix *graph,
                              double (*combine)(double forward, double backward));

/* GGᵀ for positive weights, exactly symmetric, without its entries below `least`. */
KsMatrix *ks_graph_gram(KsContext *context, const KsMatrix *graph, double least);
