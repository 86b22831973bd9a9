/* The symmetric k-neighbour graph that the manifold methods unfold, always in one piece. */
#pragma once

#include "engine/core/fit.h"
#include "engine/routines/neighbours/neighbours.h"

/* `neighbors`, the graph's k: a main slider. */
extern const KsParameter ks_parameter_neighbors;

typedef struct {
  gsize count;              /* k. */
  KsNeighbours *neighbours; /* At least k a row, of which the first k count. */
  /* Two symmetric graphs with the same edges in the same order, and no loops. */
  KsMatrix *lengths; /* Distances, not squared. Equal rows have a stored 0. */
  KsMatrix *weights; /* 1 where each row chose the other, else ½. */
  gsize pieces;      /* Before they were joined. */
  guint32 *links;    /* The two rows of each of the `pieces` − 1 shortest links that join them. */
} KsNeighbourGraph;
KS_DEFINE_SHARED(KsNeighbourGraph)

/* Joins each row to its `count` nearest others, which must be fewer than the rows. A cached
 * stage. */
KsNeighbourGraph *ks_neighbour_graph_get(KsContext *context, const KsMatrix *train, KsMetric metric,
                                         gsize count);

/* The graph that a fit's `neighbors` and `metric` describe, with a note if it was in pieces. */
KsNeighbourGraph *ks_fit_get_neighbour_graph(KsFit *fit);

/* The same for a k of the method's own choosing. */
KsNeighbourGraph *ks_fit_get_neighbour_graph_of(KsFit *fit, gsize count);

/* Notes it, with the recall, if the search for `count` neighbours by a fit's `metric` is
 * approximate. FALSE if the search fails. */
gboolean ks_fit_note_search(KsFit *fit, gsize count);
