subdir('plot')
subdir('study')

ui_sources = []
subdir('widgets')
subdir('tools')

ui_dependencies = [study, dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')]
ui = declare_dependency(
  link_with: static_library('ui', ui_sources, dependencies: ui_dependencies),
  dependencies: ui_dependencies)
