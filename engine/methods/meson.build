engine_sources += files(
  'registry.c',
  'ukdr.c',
)
