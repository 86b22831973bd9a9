# The manual as web pages, which Help opens.
manual_folder = get_option('datadir') / 'kernelscope' / 'manual'
foreach page : [
  'architecture',
  'cells',
  'checks',
  'command-line',
  'data',
  'experiments',
  'figures',
  'formats',
  'groups',
  'installing',
  'judging',
  'lesson-format',
  'methods',
  'models',
  'performance',
  'teaching',
  'tour',
  'workspaces',
]
  custom_target(
    input: page + '.md',
    output: page + '.html',
    command: [find_program('make_page.py'), find_program('cmark-gfm'), '@INPUT@', '@OUTPUT@'],
    install: true,
    install_dir: manual_folder)
endforeach
