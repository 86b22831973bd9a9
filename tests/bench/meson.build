foreach name : [
  'cells',
  'csv-load',
  'kspca-bandwidth',
  'million',
  'neighbour-error',
  'neighbours',
  'peers',
  'scale',
  'ukdr-sparsity',
]
  executable('bench-' + name, 'bench-' + name + '.c', 'bench.c', 'peer.c',
    c_args: '-DKS_BENCH_FOLDER="@0@"'.format(meson.current_source_dir()),
    dependencies: [support, datasets],
    build_by_default: false)
endforeach

executable('bench-groups', 'bench-groups.c', 'bench.c',
  dependencies: [support, window_support],
  build_by_default: false)

executable('bench-drawing', 'bench-drawing.c', 'bench.c',
  dependencies: [support, plot],
  build_by_default: false)

executable('bench-window', 'bench-window.c', 'bench.c', 'hand.c', 'stalls.c',
  dependencies: [support, window_support],
  build_by_default: false)
