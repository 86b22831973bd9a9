# No GTK here either: the command line runs experiments too.
experiments = declare_dependency(
  link_with: static_library('experiments',
    'bound.c',
    'convergence.c',
    'findings.c',
    'hsic.c',
    'objective.c',
    'proposition.c',
    'registry.c',
    dependencies: plot),
  dependencies: plot)
