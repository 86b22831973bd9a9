engine_sources += files(
  'baselines.c',
  'caution.c',
  'neighbour-error.c',
  'rank-correlation.c',
  'scores.c',
  'tree.c',
)
