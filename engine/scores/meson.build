engine_sources += files(
  'baselines.c',
  'caution.c',
  'cross-validation.c',
  'distortion.c',
  'neighbour-error.c',
  'rank-correlation.c',
  'scores.c',
  'tree-coarse.c',
  'tree.c',
)
