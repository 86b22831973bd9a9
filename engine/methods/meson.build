engine_sources += files(
  'isomap.c',
  'kspca.c',
  'laplacian.c',
  'lle.c',
  'pca.c',
  'registry.c',
  'sne.c',
  'spca.c',
  'tsne.c',
  'ukdr.c',
  'umap.c',
)
