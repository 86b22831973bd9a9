/* A kernel between rows and the training rows, applied to vectors without ever being stored.
 * A constant may be missing from it, which centring would remove anyway. */
#pragma once

#include "engine/core/labels.h"
#include "engine/routines/algebra/eigen.h"
#include "engine/routines/spectral/kernel-block.h"

typedef struct KsKernelMatrix KsKernelMatrix;
KS_DEFINE_SHARED(KsKernelMatrix)

typedef struct {
  KsMeasure measure;
  KsCurve curve;
  double magnitude; /* Of a typical value, which sets the size of rounding errors. */
} KsKernel;

/* The eigenvalue below which a kernel among this many rows holds only rounding error. */
double ks_kernel_noise(KsKernel kernel, gsize rows);

/* With class `labels`, which may be NULL, it multiplies one-hot vectors as fast as a single one. */
KsKernelMatrix *ks_kernel_matrix_new(KsContext *context, const KsMatrix *train,
                                     const KsLabels *labels, KsKernel kernel);

/* The kernel among the training rows. It borrows `matrix`. */
KsOperator ks_kernel_matrix_get_operator(const KsKernelMatrix *matrix);

/* The kernel over `pairs` of some new `rows` and the training rows, times `vectors`. */
KsDense *ks_kernel_multiply_pairs(KsContext *context, const KsPairs *pairs, KsCurve curve,
                                  gsize rows, const KsDense *vectors);

/* A function of a row: its kernel with each of the landmarks, or else of the rows, times weights.
 * It holds a reference to each part. */
typedef struct {
  KsKernel kernel;
  KsMatrix *rows, *landmarks;
  KsDense *weights;
} KsKernelSum;

void ks_kernel_sum_clear(KsKernelSum *sum);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsKernelSum, ks_kernel_sum_clear)

/* The sum whose `weights` have a row for each training row. */
KsKernelSum ks_kernel_matrix_get_sum(const KsKernelMatrix *matrix, const KsDense *weights);
