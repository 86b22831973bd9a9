support = declare_dependency(
  link_with: static_library('support', 'support/gradients.c', 'support/named-data.c', 'support/problems.c', 'support/spectral.c', dependencies: datasets),
  dependencies: datasets)

# These run many fits, or large ones. Other tests run the same code under the sanitizers.
statistical = ['fair', 'hsic', 'large-fits', 'manual']

# Each folder is a suite, and fills in `test_programs`: the program's name, its sources and what it links.
foreach suite : ['ui', 'app', 'lessons', 'manual', 'engine', 'datasets', 'fuzz']
  test_programs = {}
  subdir(suite)
  foreach name, program : test_programs
    test(name,
      executable('test-' + name, program['sources'],
        dependencies: [support, program['links']],
        build_by_default: false),
      env: {
        'G_TEST_SRCDIR': meson.current_source_dir(),
        'G_TEST_BUILDDIR': meson.current_build_dir(),
        'GSETTINGS_SCHEMA_DIR': meson.project_build_root() / 'app/data',
      },
      depends: program.get('depends', []),
      suite: name in statistical or name.startswith('lesson-0') ? [suite, 'statistical'] : [suite],
      protocol: 'tap',
      timeout: 900)
  endforeach
endforeach

# It stops the program with a signal, so the sanitizers, which skip that suite, would learn nothing.
test('accessible-names', find_program('env'),
  args: ['dbus-run-session', files('ui/accessible_names.py'), desktop_program,
    files('../ui/study/lessons/bundled/04-dependence.kslesson')],
  suite: ['ui', 'statistical'],
  timeout: 900)
subdir('bench')
