ui_sources += files(
  'inspector-row.c',
  'inspector-rows.c',
  'inspector.c',
  'parameter-menu.c',
  'sweep-strip.c',
  'sweep-tile.c',
  'tuner.c',
)
