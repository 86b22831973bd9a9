/* The searches behind neighbours.h. None is cached. */
#pragma once

#include "engine/routines/neighbours/distances.h"
#include "engine/routines/neighbours/neighbour-lists.h"

/* Measures every pair. When `rows` is `train`, a row is not its own neighbour. */
KsNeighbours *ks_neighbours_search_all(KsContext *context, const KsPoints *rows,
                                       const KsPoints *train, gsize count);

#define KS_CELL_RECALL 0.975

/* Measures each dense row against the nearest few cells of the training rows: as many as a sample
 * shows to find the share `recall` of its ten nearest. If that is most of them, it measures every
 * pair instead. Among very many rows it settles for less. */
KsNeighbours *ks_neighbours_search_cells(KsContext *context, const KsPoints *rows,
                                         const KsPoints *train, gsize count, double recall);

/* Finds candidates among the sketches of wide dense rows, and ranks them by their true distances.
 * If a sample shows that sketches mislead, it searches the rows' own cells. */
KsNeighbours *ks_neighbours_search_sketched(KsContext *context, const KsPoints *rows,
                                            const KsPoints *train, gsize count);

/* The exact neighbours of sampled rows, in the first `count` places of each list. `own` has their
 * numbers among the training rows, or is NULL. */
KsNeighbours *ks_neighbours_find_truth(KsContext *context, const KsPoints *sample,
                                       const KsPoints *train, const guint32 *own, gsize count);

/* The share of their ten nearest that the sampled rows from `first` on have found. `sample` has
 * their places in `found`, or is NULL if those are the same. */
double ks_neighbours_measure_recall(const KsNeighbours *found, const guint32 *sample,
                                    const KsNeighbours *truth, gsize first, gsize count);
