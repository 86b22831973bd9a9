support = declare_dependency(
  link_with: static_library('support', 'support/gradients.c', 'support/named-data.c', 'support/problems.c', 'support/spectral.c', dependencies: datasets),
  dependencies: datasets)

# Each folder adds to this: the program's name, its sources and what it links.
test_programs = {}
subdir('engine')
subdir('datasets')
subdir('ui')
subdir('lessons')
subdir('app')
subdir('bench')
subdir('fuzz')

foreach name, program : test_programs
  test(name,
    executable('test-' + name, program['sources'],
      dependencies: [support, program['links']],
      build_by_default: false),
    env: {
      'G_TEST_SRCDIR': meson.current_source_dir(),
      'G_TEST_BUILDDIR': meson.current_build_dir(),
    },
    depends: program.get('depends', []),
    protocol: 'tap',
    timeout: 900)
endforeach
