#include "engine/routines/placers/registry.h"

#include "engine/routines/placers/kernel.h"
#include "engine/routines/placers/linear.h"
#include "engine/routines/placers/manifold.h"
#include "engine/routines/placers/neighbours.h"
#include "engine/routines/placers/walk.h"

const KsPlacer *ks_placer_find(const char *name) {
  static const KsPlacer *const placers[] = {
      &ks_placer_linear,   &ks_placer_kernel,    &ks_placer_walk,           &ks_placer_neighbours,
      &ks_placer_geodesic, &ks_placer_laplacian, &ks_placer_reconstruction,
  };
  for (gsize i = 0; i < G_N_ELEMENTS(placers); i++)
    if (g_strcmp0(placers[i]->name, name) == 0)
      return placers[i];
  return NULL;
}
