engine_sources += files(
  'kspca.c',
  'pca.c',
  'registry.c',
  'sne.c',
  'spca.c',
  'tsne.c',
  'ukdr.c',
  'umap.c',
)
