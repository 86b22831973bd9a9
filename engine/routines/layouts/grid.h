/* A plane grid of charges or potentials. */
#pragma once

#include <glib.h>

/* With u = 1 + d² and A = (KS_NEAR_REACH × spacing)², a grid leaves out the near part
 * (1 − u/A)³/u of the kernel 1/u. That part ends at u = A, so a fine grid leaves out nothing.
 * The near part of the squared kernel 1/u² is (1 − u/A)³(1 + 3u/A)/u². */
#define KS_NEAR_REACH 4
/* How many nodes a convolution reaches each way. */
#define KS_STENCIL_REACH 9

typedef struct {
  gsize width, height, stride;
  float *block; /* The nodes, within a margin of zeros. */
} KsGrid;

/* A grid of zeros. */
KsGrid ks_grid_new(gsize width, gsize height);
KsGrid ks_grid_copy(const KsGrid *grid);
void ks_grid_clear(KsGrid *grid);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsGrid, ks_grid_clear)

/* The first node of a row. The margin is at least KS_STENCIL_REACH nodes on each side. */
static inline float *ks_grid_row(const KsGrid *grid, gssize row) {
  return grid->block + (row + KS_STENCIL_REACH) * (gssize)grid->stride + KS_STENCIL_REACH;
}
