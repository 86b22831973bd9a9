foreach name : [
  'arff-libsvm',
  'catalogue',
  'cells',
  'checks-columns',
  'checks-rows',
  'choices',
  'counts',
  'csv',
  'delimited',
  'distances',
  'download',
  'filter',
  'formats',
  'ids',
  'idx',
  'models',
  'numpy',
  'orientation',
  'prepare',
  'table',
  'writers',
  'xlsx',
]
  test_programs += {name: {'sources': files('test-' + name + '.c', 'fixtures.c', 'tables.c'), 'links': datasets}}
endforeach

test_programs += {'folder': {
  'sources': files('test-folder.c', 'fixtures.c'),
  'links': [datasets, dependency('gdk-pixbuf-2.0', include_type: 'system')],
}}

test_programs += {'edits': {
  'sources': files('test-edits.c', 'fixtures.c', 'tables.c'),
  'links': [datasets, dependency('gdk-pixbuf-2.0', include_type: 'system')],
}}

test_programs += {'mat': {
  'sources': files('test-mat.c', 'fixtures.c'),
  'links': [datasets, dependency('matio', include_type: 'system')],
}}
