/* Dense rows, centred in double as they are read, times a few vectors. */
#pragma once

#include "engine/core/simd.h"

typedef struct {
  const float *values;
  gsize rows, columns;
  const double *centre;
} KsCentredRows;

/* Writes `width` scores a row: its inner products with `vectors`, which lie end to end. */
KS_SIMD_DECLARE(void, ks_rows_score,
                (KsCentredRows rows, const double *vectors, gsize width, double *scores));

/* Adds each row, times each of its `width` weights, to as many `sums`, which lie end to end. */
KS_SIMD_DECLARE(void, ks_rows_gather,
                (KsCentredRows rows, const double *weights, gsize width, double *sums));

/* The sum of squares. */
KS_SIMD_DECLARE(double, ks_rows_square, (KsCentredRows rows));
