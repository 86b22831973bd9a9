engine_sources += files(
  'axes.c',
  'axis-report.c',
  'chunk-sums.c',
  'discriminant.c',
  'distances.c',
  'eigen.c',
  'kernel-choice.c',
  'kernel-landmarks.c',
  'kernel-matrix.c',
  'kernel-sample.c',
  'kernel-strip.c',
  'kernel.c',
  'label-kernel.c',
  'linear-axes.c',
  'median-distance.c',
  'metric.c',
  'moments.c',
  'narrow.c',
  'pairs.c',
  'primal.c',
  'principal.c',
  'products.c',
  'projection.c',
  'scatter.c',
  'sparse-axes.c',
  'unit-rows.c',
)
simd_sources += files(
  'distances-simd.c',
  'kernel-block-simd.c',
  'products-simd.c',
)

# Neighbour graphs, and layouts that are optimised over them.
engine_sources += files(
  'cells.c',
  'cholesky.c',
  'conditional.c',
  'dependence-fit.c',
  'dependence.c',
  'divergence.c',
  'edges.c',
  'feature-map.c',
  'first-layout.c',
  'footprint.c',
  'forces-mesh.c',
  'forces.c',
  'graph.c',
  'laplacian.c',
  'mapped-layout.c',
  'multigrid.c',
  'neighbour-embedding.c',
  'neighbour-graph.c',
  'neighbours-cells.c',
  'neighbours-exact.c',
  'neighbours.c',
  'optimiser.c',
  'pieces.c',
  'placement.c',
  'random-features.c',
  'ridge-map.c',
  'shortlists.c',
  'thin-joint.c',
  'walk.c',
)
simd_sources += files('bits-simd.c', 'forces-mesh-simd.c', 'forces-simd.c')

# UMAP's graph and its stochastic descent.
engine_sources += files(
  'fuzzy-graph.c',
  'sampled-layout.c',
)
simd_sources += files('sampled-layout-simd.c')

# Spectral layouts of those graphs.
engine_sources += files(
  'extension.c',
  'geodesics.c',
  'reconstruction.c',
  'shift-invert.c',
)

# Unfolding a graph, for MVU and MUHSIC.
engine_sources += files(
  'smooth-basis.c',
  'strain.c',
  'unfolding.c',
)
