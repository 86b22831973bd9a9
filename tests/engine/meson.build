foreach name : [
  'core',
  'dependence',
  'linear-algebra',
  'neighbours',
  'pca-family',
  'runner',
  'pca-properties',
  'scores',
  'ukdr',
]
  test_programs += {name: {'sources': files('test-' + name + '.c'), 'links': datasets}}
endforeach
