engine_sources += files(
  'hsic.c',
  'proposition.c',
)
