ui_sources += files(
  'loading.c',
  'panel.c',
  'session.c',
)
