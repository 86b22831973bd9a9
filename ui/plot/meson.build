# No GTK here: the command line draws its figures with this library.
plot_dependencies = [
  datasets,
  dependency('pangocairo', include_type: 'system'),
  dependency('cairo', include_type: 'system'),
]

plot = declare_dependency(
  link_with: static_library('plot',
    'axis.c',
    'captions.c',
    'chart.c',
    'class-names.c',
    'colour-by.c',
    'colouring.c',
    'figure.c',
    'key.c',
    'layout.c',
    'marker.c',
    'palette.c',
    'scene.c',
    'selection.c',
    'sprites.c',
    'text.c',
    'thumbnails.c',
    dependencies: plot_dependencies),
  dependencies: plot_dependencies)
