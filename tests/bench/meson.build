foreach name : [
  'kspca-bandwidth',
  'neighbour-error',
  'ukdr-sparsity',
]
  executable('bench-' + name, 'bench-' + name + '.c', 'bench.c',
    dependencies: [support, datasets],
    build_by_default: false)
endforeach
