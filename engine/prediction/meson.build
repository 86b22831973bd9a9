engine_sources += files(
  'novelty.c',
  'predictor.c',
)
