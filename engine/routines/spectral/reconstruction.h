/* Rows as weighted means of their neighbours, as in locally linear embedding. */
#pragma once

#include "engine/routines/neighbours/neighbour-graph.h"

typedef struct {
  const KsMatrix *train; /* At unit length under the cosine metric. */
  gsize count;           /* Of neighbours. */
  double ridge;          /* As a share of the trace of their Gram matrix. */
} KsReconstruction;

/* Writes the weights, summing to 1, with which its neighbours best rebuild a row. */
void ks_reconstruct(KsReconstruction how, const KsMatrix *rows, gsize row,
                    const KsNeighbour *neighbours, double *weights);

/* zᵀMz for each column z of `axes`, as one row, without writing M out. */
KsDense *ks_reconstruction_measure(KsContext *context, KsReconstruction how,
                                   const KsNeighbourGraph *graph, const KsDense *axes);

/* M = (I − W)ᵀ(I − W) for the training rows' weights W, plus a unit spring on each link between the
 * graph's pieces. It takes n² memory. */
KsDense *ks_reconstruction_cost(KsContext *context, KsReconstruction how,
                                const KsNeighbourGraph *graph);
