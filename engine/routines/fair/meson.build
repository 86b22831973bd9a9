# Supervised pictures in which no row is drawn by a fit that saw its label.
engine_sources += files(
  'best-plane.c',
  'cross-fit.c',
  'folds.c',
  'label-walk.c',
  'walk-axes.c',
  'walk-bandwidth.c',
  'walk-projection.c',
  'walk-steps.c',
)
simd_sources += files(
  'label-walk-simd.c',
)
