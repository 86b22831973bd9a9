/* The bandwidth that the fair KSPCA chooses. A narrow kernel presses classes into dots, so it is
 * the widest whose picture is within a point, or one standard error, of the best. */
#pragma once

#include "engine/routines/fair/walk-axes.h"

/* The bandwidth that gives the typical row the walk's perplexity. The classes are arranged there,
 * and the search begins just below. */
double ks_walk_bandwidth_get_first(const KsWalker *walker);

/* Searches, and sets `bandwidth` to a number of two digits. `arrangement` is as for
 * ks_walk_axes_find(). */
gboolean ks_walk_bandwidth_choose(KsContext *context, const KsWalker *walker,
                                  const KsDense *arrangement, double *bandwidth);
