engine_sources += files(
  'neighbour-error.c',
  'rank-correlation.c',
  'scores.c',
  'tree.c',
)
