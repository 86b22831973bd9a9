foreach name : [
  'awkward',
  'believing',
  'core',
  'cross-validation',
  'dependence',
  'explanations',
  'graph',
  'kdr',
  'linear-algebra',
  'linear-methods',
  'manifold',
  'neighbours',
  'pca-family',
  'pca-properties',
  'runner',
  'scores',
  'sne',
  'ukdr',
  'umap',
  'unfolding',
]
  test_programs += {name: {'sources': files('test-' + name + '.c'), 'links': datasets}}
endforeach
