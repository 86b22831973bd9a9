# Kernels, and axes that are eigenvectors.
engine_sources += files(
  'axes.c',
  'axis-report.c',
  'classical-scaling.c',
  'discriminant.c',
  'kernel-choice.c',
  'kernel-landmarks.c',
  'kernel-matrix.c',
  'kernel-sample.c',
  'kernel-strip.c',
  'kernel.c',
  'label-kernel.c',
  'laplacian.c',
  'linear-axes.c',
  'pairs.c',
  'primal.c',
  'principal.c',
  'projection.c',
  'reconstruction.c',
  'smooth-basis.c',
  'sparse-axes.c',
)
simd_sources += files(
  'kernel-block-simd.c',
)
