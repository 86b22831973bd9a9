/* The two searches behind neighbours.h. Neither is cached. */
#pragma once

#include "engine/routines/neighbours/distances.h"
#include "engine/routines/neighbours/neighbour-lists.h"

/* Measures every pair. When `rows` is `train`, a row is not its own neighbour. */
KsNeighbours *ks_neighbours_search_all(KsContext *context, const KsPoints *rows,
                                       const KsPoints *train, gsize count);

/* Measures each dense row against the nearest few cells of the training rows: as many as a sample
 * shows to be needed. If that is most of them, it measures every pair instead. */
KsNeighbours *ks_neighbours_search_cells(KsContext *context, const KsPoints *rows,
                                         const KsPoints *train, gsize count);
