ui_sources += files(
  'attention.c',
  'file-task.c',
  'loading.c',
  'panel.c',
  'picture.c',
  'preview.c',
  'session.c',
  'sweep.c',
  'tuning.c',
  'values.c',
)
