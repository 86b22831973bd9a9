# No GTK here: the command line draws its figures with this library.
plot_dependencies = [
  datasets,
  dependency('pangocairo', include_type: 'system'),
  dependency('cairo', include_type: 'system'),
]

plot_sources = files(
  'added-points.c',
  'axis.c',
  'biplot.c',
  'bulk.c',
  'captions.c',
  'chart.c',
  'class-names.c',
  'colour-by.c',
  'colouring.c',
  'density.c',
  'figure.c',
  'fit-charts.c',
  'heaps.c',
  'heat.c',
  'kernel-map.c',
  'key.c',
  'loadings.c',
  'marker.c',
  'page.c',
  'palette.c',
  'plot-copy.c',
  'plot-drawing.c',
  'plot.c',
  'points.c',
  'positions.c',
  'region.c',
  'selection.c',
  'sprites.c',
  'text.c',
  'thumbnails.c',
)
plot = declare_dependency(
  link_with: static_library('plot', plot_sources, dependencies: plot_dependencies),
  dependencies: plot_dependencies)
