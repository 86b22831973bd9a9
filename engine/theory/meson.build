engine_sources += files(
  'hsic.c',
)
