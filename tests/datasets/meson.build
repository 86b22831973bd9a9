foreach name : [
  'catalogue',
  'csv',
  'download',
  'prepare',
]
  test_programs += {name: {'sources': files('test-' + name + '.c', 'fixtures.c'), 'links': datasets}}
endforeach
