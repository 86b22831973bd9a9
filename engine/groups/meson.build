engine_sources += files(
  'clusters.c',
  'leiden.c',
  'rank-sum.c',
  'suspects.c',
)
