foreach name : [
  'cli-bound',
  'cli-compare',
  'cli-embed',
  'cli-hsic',
  'cli-files',
  'cli-groups',
  'cli-models',
  'cli-threads',
  'cli-ties',
  'cli-usage',
  'cli-workspace',
]
  test_programs += {name: {
    'sources': files('test-' + name + '.c', 'cli.c'),
    'links': [datasets, dependency('json-glib-1.0', include_type: 'system')],
    'depends': cli_program,
  }}
endforeach
test_programs += {'installed-files': {
  'sources': files('test-installed-files.c', 'cli.c'),
  'links': [datasets, dependency('json-glib-1.0', include_type: 'system')],
  'depends': man_pages,
}}

foreach name : ['cli-confined', 'cli-oversized', 'round-trip']
  test_programs += {name: {
    'sources': files('test-' + name + '.c', 'cli.c', 'packing.c'),
    'links': [study, dependency('libarchive', include_type: 'system')],
    'depends': cli_program,
  }}
endforeach
test_programs += {'cli-paper': {
  'sources': files('test-cli-paper.c', 'cli.c'),
  'links': [plot, dependency('json-glib-1.0', include_type: 'system')],
  'depends': cli_program,
}}
