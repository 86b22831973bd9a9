engine_sources += files(
  'baselines.c',
  'caution.c',
  'cross-validation.c',
  'neighbour-error.c',
  'point-scores.c',
  'rank-correlation.c',
  'scores.c',
  'tree-coarse.c',
  'tree.c',
)
