# Products, factorisations, eigensolvers and the optimiser.
engine_sources += files(
  'cholesky.c',
  'chunk-sums.c',
  'eigen.c',
  'moments.c',
  'narrow.c',
  'optimiser.c',
  'procrustes.c',
  'products.c',
  'scatter.c',
  'shift-invert.c',
  'unit-rows.c',
)
simd_sources += files(
  'products-simd.c',
)
