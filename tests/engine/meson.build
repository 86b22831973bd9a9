foreach name : [
  'core',
  'linear-algebra',
  'scores',
]
  test_programs += {name: {'sources': files('test-' + name + '.c'), 'links': datasets}}
endforeach
