#include "engine/routines/layouts/grid.h"

#include "engine/core/memory.h"
#include "engine/core/simd.h"
#include <string.h>

KsGrid ks_grid_new(gsize width, gsize height) {
  gsize margins = (gsize)2 * KS_STENCIL_REACH, stride = ks_simd_pad(ks_simd_pad(width) + margins);
  gsize bytes = (height + margins) * stride * sizeof(float);
  return (KsGrid){width, height, stride, ks_memory_use_huge_pages(g_malloc0(bytes), bytes)};
}

KsGrid ks_grid_copy(const KsGrid *grid) {
  gsize nodes = (grid->height + (gsize)2 * KS_STENCIL_REACH) * grid->stride;
  KsGrid copy = ks_grid_new(grid->width, grid->height);
  memcpy(copy.block, grid->block, nodes * sizeof(float));
  return copy;
}

void ks_grid_clear(KsGrid *grid) {
  g_clear_pointer(&grid->block, g_free);
}
