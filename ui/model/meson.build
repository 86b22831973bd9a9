ui_sources += files(
  'attention.c',
  'file-task.c',
  'history.c',
  'loading.c',
  'panel.c',
  'picture.c',
  'preview.c',
  'restore.c',
  'session.c',
  'sweep.c',
  'tuning.c',
  'values.c',
)
