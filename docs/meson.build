# The manual as web pages, which Help opens.
manual_folder = get_option('datadir') / 'kernelscope' / 'manual'
manual = []
foreach page : [
  'applying-a-model',
  'architecture',
  'checks',
  'command-line',
  'comparing-methods',
  'contributing',
  'data',
  'experiments',
  'figures',
  'formats',
  'groups',
  'index',
  'installing',
  'judging',
  'lesson-format',
  'lessons',
  'methods',
  'models',
  'naming-groups',
  'performance',
  'single-cells',
  'start',
  'teaching',
  'window',
  'workspaces',
]
  manual += custom_target(
    input: page + '.md',
    output: page + '.html',
    command: [find_program('make_page.py'), find_program('cmark-gfm'), '@INPUT@', '@OUTPUT@'],
    install: true,
    install_dir: manual_folder)
endforeach
subdir('pictures')
