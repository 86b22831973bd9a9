
window_support = declare_dependency(
  link_with: static_library('window-support', 'chooser-leaks.c', 'window.c', dependencies: desktop,
    build_by_default: false),
  link_args: get_option('b_sanitize').contains('address') ? '-Wl,--wrap=gtk_file_chooser_native_new' : [],
  dependencies: desktop)
foreach name : [
  'experiments',
  'explain',
  'group-pages',
  'import',
  'inspector',
  'layout',
  'lessons',
  'locale',
  'paint',
  'plot-renderer',
  'panels',
  'play',
  'present',
  'saved-models',
  'past-two-axes',
  'score-table',
  'select',
  'style',
  'notes',
  'sweep',
  'window',
  'workspace',
]
  test_programs += {name: {'sources': files('test-' + name + '.c'), 'links': window_support}}
endforeach
test_programs += {'plot': {'sources': files('test-plot.c'), 'links': plot}}
test_programs += {'export': {
  'sources': files('test-export.c'),
  'links': [window_support, dependency('json-glib-1.0', include_type: 'system')],
  'depends': cli_program,
}}
test_programs += {'colouring': {'sources': files('test-colouring.c'), 'links': plot}}
test_programs += {'bulk': {'sources': files('test-bulk.c'), 'links': plot}}
test_programs += {'crowds': {'sources': files('test-crowds.c'), 'links': plot}}
test_programs += {'axis': {'sources': files('test-axis.c'), 'links': plot}}
test_programs += {'painting': {'sources': files('test-painting.c'), 'links': study}}
test_programs += {'desktop': {
  'sources': files('test-desktop.c'),
  'links': [window_support, dependency('gio-unix-2.0', include_type: 'system')],
  'depends': [desktop_program, schemas],
}}
test_programs += {'stress': {
  'sources': files('test-stress.c', 'stress/census.c', 'stress/journal.c', 'stress/moves.c',
    'stress/user.c'),
  'links': [window_support, declare_dependency(
    link_args: ['-Wl,--wrap=ks_shared_new', '-Wl,--wrap=gdk_event_get_event_type'])],
}}
