foreach name : [
  'core',
  'linear-algebra',
]
  test_programs += {name: {'sources': files('test-' + name + '.c'), 'links': datasets}}
endforeach
