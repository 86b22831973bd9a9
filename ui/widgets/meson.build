ui_sources += gnome.compile_resources('ui-resources', 'widgets.gresource.xml', c_name: 'ks_ui')
ui_sources += files(
  'axis-chooser.c',
  'choice-menu.c',
  'data-controls.c',
  'file-chooser.c',
  'hover-card.c',
  'legend.c',
  'panel-grid.c',
  'panel-view.c',
  'parameter-list.c',
  'plot-gestures.c',
  'plot-view.c',
  'row-card.c',
  'slider.c',
  'support.c',
  'window.c',
)
