engine_sources += files(
  'distances.c',
  'eigen.c',
  'kernel.c',
  'median-distance.c',
  'narrow.c',
  'principal.c',
  'products.c',
)

# Neighbour graphs, and layouts that are optimised over them.
engine_sources += files(
  'cholesky.c',
  'dependence.c',
  'feature-map.c',
  'first-layout.c',
  'forces.c',
  'graph.c',
  'mapped-layout.c',
  'neighbours.c',
  'optimiser.c',
  'placement.c',
  'random-features.c',
  'walk.c',
)
simd_sources += files('bits-simd.c', 'forces-simd.c')
