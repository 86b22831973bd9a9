#include "engine/routines/algebra/narrow.h"

#include <cblas.h>
#include <string.h>

KsDense *ks_narrow_identity(gsize size) {
  KsDense *identity = ks_dense_new(size, size);
  for (gsize k = 0; k < size; k++)
    ks_dense_row(identity, k)[k] = 1;
  return identity;
}

void ks_narrow_add_product(KsDense *sum, double factor, const KsDense *a, const KsDense *b) {
  g_assert(a->columns == b->rows && sum->rows == a->rows && sum->columns == b->columns);
  if (a->columns && b->columns)
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)a->rows, (int)b->columns,
                (int)a->columns, factor, a->values, (int)a->columns, b->values, (int)b->columns, 1,
                sum->values, (int)sum->columns);
}

KsDense *ks_narrow_product(const KsDense *a, const KsDense *b) {
  KsDense *product = ks_dense_new(a->rows, b->columns);
  ks_narrow_add_product(product, 1, a, b);
  return product;
}

KsDense *ks_narrow_inner(const KsDense *a, const KsDense *b) {
  g_assert(a->rows == b->rows);
  KsDense *inner = ks_dense_new(a->columns, b->columns);
  if (a->columns && b->columns)
    cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, (int)a->columns, (int)b->columns,
                (int)a->rows, 1, a->values, (int)a->columns, b->values, (int)b->columns, 0,
                inner->values, (int)inner->columns);
  return inner;
}

void ks_narrow_deflate(KsDense *from, const KsDense *a, const KsDense *b, const KsDense *v) {
  g_autoptr(KsDense) inner = ks_narrow_inner(b, v);
  ks_narrow_add_product(from, -1, a, inner);
}

KsDense *ks_narrow_means(const KsDense *dense) {
  KsDense *means = ks_dense_new(1, dense->columns);
  for (gsize i = 0; i < dense->rows; i++)
    for (gsize k = 0; k < dense->columns; k++)
      means->values[k] += ks_dense_row(dense, i)[k];
  for (gsize k = 0; k < dense->columns; k++)
    means->values[k] /= (double)dense->rows;
  return means;
}

void ks_narrow_subtract(KsDense *dense, const KsDense *row) {
  for (gsize i = 0; i < dense->rows; i++)
    for (gsize k = 0; k < dense->columns; k++)
      ks_dense_row(dense, i)[k] -= row->values[k];
}

void ks_narrow_centre(KsDense *dense) {
  g_autoptr(KsDense) means = ks_narrow_means(dense);
  ks_narrow_subtract(dense, means);
}

double ks_narrow_column_square(const KsDense *dense, gsize column) {
  const double *first = dense->values + column;
  return cblas_ddot((int)dense->rows, first, (int)dense->columns, first, (int)dense->columns);
}

void ks_narrow_scale(KsDense *dense, double factor) {
  cblas_dscal((int)(dense->rows * dense->columns), factor, dense->values, 1);
}

void ks_narrow_scale_column(KsDense *dense, gsize column, double factor) {
  cblas_dscal((int)dense->rows, factor, dense->values + column, (int)dense->columns);
}

KsDense *ks_narrow_columns(const KsDense *dense, gsize first, gsize count) {
  g_assert(first + count <= dense->columns);
  KsDense *copy = ks_dense_new(dense->rows, count);
  for (gsize i = 0; i < dense->rows; i++)
    memcpy(ks_dense_row(copy, i), ks_dense_row(dense, i) + first, count * sizeof(double));
  return copy;
}

void ks_narrow_set_columns(KsDense *dense, gsize first, const KsDense *columns) {
  g_assert(columns->rows == dense->rows && first + columns->columns <= dense->columns);
  for (gsize i = 0; i < dense->rows; i++)
    memcpy(ks_dense_row(dense, i) + first, ks_dense_row(columns, i),
           columns->columns * sizeof(double));
}
