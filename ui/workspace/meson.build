# Views and their files. No GTK: the command line opens them too.
workspace_dependencies = [plot, dependency('json-glib-1.0', include_type: 'system')]
workspace = declare_dependency(
  link_with: static_library('workspace',
    'json-read.c',
    'json.c',
    'paths.c',
    'stored-spec.c',
    'version-1-data.c',
    'version-1-fingerprint.c',
    'version-1.c',
    'view-read.c',
    'view-write.c',
    'view.c',
    'workspace.c',
    dependencies: workspace_dependencies),
  dependencies: workspace_dependencies)
