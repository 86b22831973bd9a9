foreach name : [
  'awkward',
  'core',
  'dependence',
  'linear-algebra',
  'manifold',
  'neighbours',
  'pca-family',
  'pca-properties',
  'runner',
  'scores',
  'ukdr',
  'umap',
]
  test_programs += {name: {'sources': files('test-' + name + '.c'), 'links': datasets}}
endforeach
