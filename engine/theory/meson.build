engine_sources += files(
  'convergence.c',
  'correlation.c',
  'hsic-test.c',
  'hsic.c',
  'proposition.c',
  'quantile.c',
)
