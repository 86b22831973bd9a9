#include "tests/support/spectral.h"

#include "engine/routines/algebra/narrow.h"

#include <math.h>

KsMatrix *ks_test_sparse_copy(const KsMatrix *dense) {
  KsMatrix *sparse =
      ks_matrix_new_sparse(dense->rows, dense->columns, dense->rows * dense->columns);
  gsize entries = 0;
  for (gsize i = 0; i < dense->rows * dense->columns; i++) {
    if (dense->values[i] != 0) {
      sparse->indices[entries] = (guint32)(i % dense->columns);
      sparse->values[entries++] = dense->values[i];
    }
    sparse->starts[i / dense->columns + 1] = entries;
  }
  return sparse;
}

KsDense *ks_test_to_dense(const KsMatrix *matrix) {
  KsDense *dense = ks_dense_new(matrix->rows, matrix->columns);
  for (gsize i = 0; i < matrix->rows; i++) {
    KsRow row = ks_matrix_row(matrix, i);
    for (gsize entry = 0; entry < row.count; entry++)
      ks_dense_row(dense, i)[ks_row_column(row, entry)] = row.values[entry];
  }
  return dense;
}

double ks_test_difference(const KsDense *actual, const KsDense *expected) {
  g_assert_cmpuint(actual->rows, ==, expected->rows);
  g_assert_cmpuint(actual->columns, ==, expected->columns);
  double worst = 0;
  for (gsize k = 0; k < actual->columns; k++) {
    double distance = 0, length = 0;
    for (gsize i = 0; i < actual->rows; i++) {
      distance = hypot(distance, ks_dense_row(actual, i)[k] - ks_dense_row(expected, i)[k]);
      length = hypot(length, ks_dense_row(expected, i)[k]);
    }
    g_assert_true(isfinite(distance) && length > 0);
    worst = MAX(worst, distance / length);
  }
  return worst;
}

void ks_test_centre_both_ways(KsDense *kernel) {
  ks_narrow_centre(kernel);
  for (gsize i = 0; i < kernel->rows; i++)
    ks_narrow_centre(&(KsDense){kernel->columns, 1, ks_dense_row(kernel, i)});
}
