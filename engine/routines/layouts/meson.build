# Layouts that are optimised step by step.
engine_sources += files(
  'alignment-fit.c',
  'alignment.c',
  'conditional.c',
  'dependence-fit.c',
  'dependence.c',
  'divergence.c',
  'feature-map.c',
  'first-layout.c',
  'forces-mesh.c',
  'forces.c',
  'grid.c',
  'mapped-layout.c',
  'multigrid.c',
  'neighbour-fit.c',
  'random-features.c',
  'ridge-map.c',
  'sampled-layout.c',
  'strain.c',
  'strays.c',
  'unfolding.c',
)
simd_sources += files(
  'bits-simd.c',
  'forces-mesh-simd.c',
  'forces-simd.c',
  'sampled-layout-simd.c',
)
