engine_sources += files(
  'kernel.c',
  'linear.c',
  'manifold.c',
  'neighbours.c',
  'registry.c',
  'walk.c',
)
