subdir('plot')
subdir('workspace')
subdir('experiments')
subdir('lessons')

ui_sources = []
subdir('model')
subdir('widgets')
subdir('tools')

ui_dependencies = [lessons, dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')]
ui = declare_dependency(
  link_with: static_library('ui', ui_sources, dependencies: ui_dependencies),
  dependencies: ui_dependencies)
