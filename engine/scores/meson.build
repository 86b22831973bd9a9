engine_sources += files(
  'baselines.c',
  'caution.c',
  'neighbour-error.c',
  'point-scores.c',
  'rank-correlation.c',
  'scores.c',
  'tree.c',
)
