engine_sources += files(
  'kspca.c',
  'pca.c',
  'registry.c',
  'spca.c',
  'ukdr.c',
  'umap.c',
)
