ui_sources += files(
  'attention.c',
  'file-task.c',
  'loading.c',
  'panel.c',
  'preview.c',
  'session.c',
  'sweep.c',
  'tuning.c',
  'values.c',
)
