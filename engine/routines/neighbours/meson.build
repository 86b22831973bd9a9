# Distances, the neighbour search, its graphs, and placing new rows by it.
engine_sources += files(
  'cells.c',
  'distances.c',
  'edges.c',
  'fuzzy-graph.c',
  'geodesics.c',
  'graph.c',
  'inverted-index.c',
  'median-distance.c',
  'metric.c',
  'neighbour-graph.c',
  'neighbour-lists.c',
  'neighbours-cells.c',
  'neighbours-exact.c',
  'neighbours-sketched.c',
  'neighbours.c',
  'pieces.c',
  'placement.c',
  'row-order.c',
  'shortlists.c',
  'sketch.c',
  'walk.c',
)
simd_sources += files(
  'distances-simd.c',
)
