datasets = declare_dependency(dependencies: [engine, dependency('gio-2.0', include_type: 'system')])
