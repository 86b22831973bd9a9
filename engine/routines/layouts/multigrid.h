/* Convolves charges on a plane grid of cubic B-splines with the far part of the Cauchy kernel, by
 * multilevel summation: each grid is half as fine as the last, and takes a piece of the kernel that
 * reaches twice as far. */
#pragma once

#include "engine/core/context.h"
#include "engine/routines/layouts/grid.h"

/* Replaces charges by their potentials under the kernel, or its square. `span` is the longer side
 * of the box around the points, in cells: the result changes with it and with the spacing, but
 * never by a jump. */
gboolean ks_grid_convolve(KsContext *context, KsGrid *grid, gboolean squared, double spacing,
                          double span);
