foreach name : [
  'core',
  'dependence',
  'linear-algebra',
  'neighbours',
  'pca-family',
<<<<<<< Updated upstream
  'runner',
=======
  'pca-properties',
>>>>>>> Stashed changes
  'scores',
  'ukdr',
]
  test_programs += {name: {'sources': files('test-' + name + '.c'), 'links': datasets}}
endforeach
