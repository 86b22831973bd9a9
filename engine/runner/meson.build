engine_sources += files(
  'fit-task.c',
  'lane.c',
  'runner.c',
  'slider-stops.c',
)
