/* Convolves charges on a plane grid of cubic B-splines with the far part of the Cauchy kernel, by
 * multilevel summation: each grid is half as fine as the last, and takes a piece of the kernel that
 * reaches twice as far. */
#pragma once

#include "engine/core/context.h"
#include "engine/routines/layouts/grid.h"

/* Unit charges under the kernel or its square, or charges of any weight under the kernel. */
typedef enum { KS_GRID_PLAIN, KS_GRID_SQUARED, KS_GRID_WEIGHTED } KsGridKind;

/* Replaces charges by their potentials, which for unit charges are right only where there is
 * charge. `span` is the longer side of the box around the points, in cells: the result changes with
 * it and with the spacing, but never by a jump. */
gboolean ks_grid_convolve(KsContext *context, KsGrid *grid, KsGridKind kind, double spacing,
                          double span);
