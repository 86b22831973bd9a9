engine_sources += files(
  'distances.c',
  'eigen.c',
  'kernel.c',
  'median-distance.c',
  'narrow.c',
  'principal.c',
  'products.c',
)
