ui_sources += files(
  'attention.c',
  'loading.c',
  'panel.c',
  'preview.c',
  'session.c',
)
