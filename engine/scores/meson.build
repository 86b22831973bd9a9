engine_sources += files(
  'baselines.c',
  'caution.c',
  'cross-validation.c',
  'distortion.c',
  'neighbour-error.c',
  'plot-losses.c',
  'rank-correlation.c',
  'scores.c',
  'tree-coarse.c',
  'tree.c',
  'vote.c',
)
