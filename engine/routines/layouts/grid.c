#include "engine/routines/layouts/grid.h"

#include "engine/core/simd.h"
#include <string.h>

KsGrid ks_grid_new(gsize width, gsize height) {
  gsize margins = (gsize)2 * KS_STENCIL_REACH, stride = ks_simd_pad(ks_simd_pad(width) + margins);
  return (KsGrid){width, height, stride, g_new0(float, (height + margins) * stride)};
}

KsGrid ks_grid_copy(const KsGrid *grid) {
  gsize nodes = (grid->height + (gsize)2 * KS_STENCIL_REACH) * grid->stride;
  return (KsGrid){grid->width, grid->height, grid->stride,
                  g_memdup2(grid->block, nodes * sizeof(float))};
}

void ks_grid_clear(KsGrid *grid) {
  g_clear_pointer(&grid->block, g_free);
}
