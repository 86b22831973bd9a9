ui_sources += files(
  'loading.c',
  'panel.c',
  'preview.c',
  'session.c',
)
