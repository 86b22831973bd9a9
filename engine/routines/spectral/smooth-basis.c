#include "engine/routines/spectral/smooth-basis.h"

#include "engine/routines/algebra/narrow.h"
#include "engine/routines/algebra/products.h"
#include "engine/routines/spectral/laplacian.h"

#include <cblas.h>
#include <math.h>

#define MOST_LABEL_COLUMNS 32
/* Few are needed, for the eigenvectors already hold the part that converges slowly. */
#define SPREADING_STEPS 30
#define SPREADING_TOLERANCE 1e-12
#define DEPENDENT 1e-11

static KsDense *apply_laplacian(KsContext *context, const KsMatrix *weights,
                                const KsDense *vectors) {
  KsDense *out = ks_multiply(context, weights, NULL, vectors);
  for (gsize i = 0; out && i < out->rows; i++) {
    KsRow edges = ks_matrix_row(weights, i);
    double degree = 0, *row = ks_dense_row(out, i);
    for (gsize e = 0; e < edges.count; e++)
      degree += edges.values[e];
    for (gsize k = 0; k < out->columns; k++)
      row[k] = degree * ks_dense_row(vectors, i)[k] - row[k];
  }
  return out;
}

/* L⁺Y, by conjugate gradients on each column. */
static KsDense *spread_labels(KsContext *context, const KsMatrix *weights, const KsDense *factor) {
  g_autoptr(KsDense) left = ks_narrow_columns(factor, 0, MIN(factor->columns, MOST_LABEL_COLUMNS));
  g_autoptr(KsDense) direction = ks_dense_copy(left);
  g_autoptr(KsDense) spread = ks_dense_new(left->rows, left->columns);
  int rows = (int)left->rows, stride = (int)left->columns;
  double least = SPREADING_TOLERANCE * ks_narrow_column_square(left, 0);
  for (int step = 0; step < SPREADING_STEPS; step++) {
    g_autoptr(KsDense) image = apply_laplacian(context, weights, direction);
    if (!image)
      return NULL;
    for (gsize k = 0; k < left->columns; k++) {
      double square = ks_narrow_column_square(left, k);
      double curvature = cblas_ddot(rows, direction->values + k, stride, image->values + k, stride);
      if (square <= least || curvature <= 0)
        continue;
      double length = square / curvature;
      cblas_daxpy(rows, length, direction->values + k, stride, spread->values + k, stride);
      cblas_daxpy(rows, -length, image->values + k, stride, left->values + k, stride);
      cblas_daxpby(rows, 1, left->values + k, stride, ks_narrow_column_square(left, k) / square,
                   direction->values + k, stride);
    }
  }
  return g_steal_pointer(&spread);
}

static KsDense *whiten(KsContext *context, const KsMatrix *weights, KsDense *columns) {
  ks_narrow_centre(columns);
  for (gsize k = 0; k < columns->columns; k++) {
    double square = ks_narrow_column_square(columns, k);
    ks_narrow_scale_column(columns, k, square > 0 ? 1 / sqrt(square) : 0);
  }
  g_autoptr(KsDense) image = apply_laplacian(context, weights, columns);
  g_autoptr(KsDense) roughness = image ? ks_narrow_inner(columns, image) : NULL;
  g_autoptr(KsEigen) eigen = roughness ? ks_eigen_dense(context, roughness) : NULL;
  if (!eigen)
    return NULL;
  const double *values = eigen->values->values;
  gsize rank = 1;
  while (rank < columns->columns && values[rank] > DEPENDENT * values[0])
    rank++;
  g_autoptr(KsDense) mix = ks_narrow_columns(eigen->vectors, 0, rank);
  for (gsize k = 0; k < rank; k++)
    ks_narrow_scale_column(mix, k, 1 / sqrt(values[k]));
  return ks_narrow_product(columns, mix);
}

KsDense *ks_smooth_basis_new(KsContext *context, const KsMatrix *weights, gsize count,
                             const KsLabelKernel *labels) {
  g_autoptr(KsEigen) lowest =
      ks_laplacian_get_lowest(context, weights, (KsLaplacianRequest){.count = count});
  if (!lowest)
    return NULL;
  if (!labels) {
    KsDense *basis = ks_dense_copy(lowest->vectors);
    for (gsize k = 0; k < basis->columns; k++)
      ks_narrow_scale_column(basis, k, 1 / sqrt(lowest->values->values[k]));
    return basis;
  }
  g_autoptr(KsDense) spread = spread_labels(context, weights, labels->factor);
  if (!spread)
    return NULL;
  g_autoptr(KsDense) both = ks_dense_new(spread->rows, lowest->vectors->columns + spread->columns);
  ks_narrow_set_columns(both, 0, lowest->vectors);
  ks_narrow_set_columns(both, lowest->vectors->columns, spread);
  return whiten(context, weights, both);
}
