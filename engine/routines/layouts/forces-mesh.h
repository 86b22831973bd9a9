/* The Cauchy repulsion in linear time, for one or two axes: exact between close points, and through
 * a grid between the rest. The gradient is that of the approximate value, with the grid held still,
 * and the grid follows the layout without jumps, so a line search can rely on both. */
#pragma once

#include "engine/routines/layouts/output-kernel.h"

/* What ks_repel() does for the Cauchy kernel without affinities. */
gboolean ks_repel_on_mesh(KsContext *context, const double *weights, const KsDense *layout,
                          double *value, KsDense *gradient, double *row_sums);

/* What ks_pair_moments_add() does for the Cauchy kernel. */
gboolean ks_pair_moments_add_on_mesh(KsContext *context, const KsDense *layout,
                                     KsPairMoments *moments);
