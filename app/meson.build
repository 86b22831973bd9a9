# What both programs share.
arguments = declare_dependency(
  link_with: static_library('arguments', 'arguments.c', dependencies: study),
  dependencies: study)

subdir('cli')
cli_program = executable('kernelscope-cli', cli_sources, dependencies: arguments, install: true)

# A library, so that tests can drive the real window.
subdir('desktop')
desktop_sources += gnome.compile_resources('icons', 'data/icons.gresource.xml', source_dir: 'data',
  c_name: 'ks_icons')
desktop = declare_dependency(
  link_with: static_library('desktop', desktop_sources, dependencies: [arguments, ui]),
  dependencies: [arguments, ui])

desktop_program = executable('kernelscope', 'desktop/main.c', dependencies: desktop, install: true)

subdir('data')
