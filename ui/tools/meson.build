ui_sources += files(
  'explain.c',
  'figure-dialog.c',
  'inspector-row.c',
  'inspector-rows.c',
  'inspector.c',
  'parameter-menu.c',
  'picture-texture.c',
  'score-columns.c',
  'score-table.c',
  'sweep-strip.c',
  'sweep-tile.c',
  'tuner.c',
)
