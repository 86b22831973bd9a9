engine_sources += files(
  'bound.c',
  'convergence.c',
  'correlation.c',
  'hsic-test.c',
  'hsic.c',
  'objective.c',
  'proposition.c',
  'quantile.c',
)
