ui_sources += files(
  'inspector-row.c',
  'inspector-rows.c',
  'inspector.c',
)
