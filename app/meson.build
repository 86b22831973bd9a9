# What both programs share.
arguments = declare_dependency(
  link_with: static_library('arguments', 'arguments.c', dependencies: workspace),
  dependencies: workspace)

cli_program = executable('kernelscope-cli',
  'cli/bound.c',
  'cli/command.c',
  'cli/compare.c',
  'cli/console.c',
  'cli/datasets.c',
  'cli/embed.c',
  'cli/hsic.c',
  'cli/info.c',
  'cli/main.c',
  'cli/methods.c',
  'cli/output.c',
  'cli/report.c',
  dependencies: [arguments, experiments],
  install: true)

# A library, so that tests can drive the real window.
desktop = declare_dependency(
  link_with: static_library('desktop',
    gnome.compile_resources('icons', 'data/icons.gresource.xml', source_dir: 'data',
      c_name: 'ks_icons'),
    'desktop/about-actions.c',
    'desktop/actions.c',
    'desktop/application.c',
    'desktop/command-text.c',
    'desktop/data-actions.c',
    'desktop/experiment-actions.c',
    'desktop/export-actions.c',
    'desktop/export.c',
    'desktop/lesson-actions.c',
    'desktop/lesson-stage.c',
    'desktop/own-work.c',
    'desktop/paint-actions.c',
    'desktop/panel-actions.c',
    'desktop/present-actions.c',
    'desktop/selection-actions.c',
    'desktop/shortcuts.c',
    'desktop/subset-actions.c',
    'desktop/tool-actions.c',
    'desktop/window-size.c',
    'desktop/workspace-actions.c',
    dependencies: [arguments, ui]),
  dependencies: [arguments, ui])

desktop_program = executable('kernelscope', 'desktop/main.c', dependencies: desktop, install: true)

subdir('data')
