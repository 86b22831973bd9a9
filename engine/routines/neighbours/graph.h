/* Weighted graphs, as sparse matrices: entry (i, j) is the edge from i to j. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/core/matrix.h"
#include "engine/routines/neighbours/edges.h"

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

/* G + Gᵀ. */
KsMatrix *ks_graph_add_reverse(KsContext *context, const KsMatrix *graph);

/* G times a matrix of a few columns. */
KsDense *ks_graph_multiply(KsContext *context, const KsMatrix *graph, const KsDense *by);

/* What GGᵀ leaves out: the terms GᵢₖGⱼₖ below `path`, and then the sums below `entry`. A sample of
 * the sums below `sampled` stands for them all. */
typedef struct {
  double path, entry, sampled;
} KsFaint;

/* GGᵀ for positive weights, exactly symmetric. Faint paths cost no time. */
KsMatrix *ks_graph_gram(KsContext *context, const KsMatrix *graph, KsFaint faint);
