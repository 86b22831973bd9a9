foreach name : [
  'core',
]
  test_programs += {name: {'sources': files('test-' + name + '.c'), 'links': datasets}}
endforeach
