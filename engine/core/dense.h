/* Row-major matrices of doubles: coordinates, eigenvectors and other narrow results. */
#pragma once

#include "engine/core/shared.h"

typedef struct {
  gsize rows, columns;
  double *values;
} KsDense;
KS_DEFINE_SHARED(KsDense)

/* A matrix of zeros. */
KsDense *ks_dense_new(gsize rows, gsize columns);

/* A copy of `count` rows from `first`. */
KsDense *ks_dense_copy_rows(const KsDense *dense, gsize first, gsize count);

/* A copy of the listed rows. */
KsDense *ks_dense_select_rows(const KsDense *dense, const guint32 *rows, gsize count);

/* A copy of the whole. */
KsDense *ks_dense_copy(const KsDense *dense);

/* Whether no value is NaN or infinite. */
gboolean ks_dense_is_finite(const KsDense *dense);

/* The bytes that the values take. */
static inline gsize ks_dense_size(const KsDense *dense) {
  return dense->rows * dense->columns * sizeof(double);
}

/* The start of a row. */
static inline double *ks_dense_row(const KsDense *dense, gsize row) {
  return dense->values + row * dense->columns;
}
