engine_sources += files(
  'neighbour-error.c',
  'tree.c',
)
