#include "engine/routines/algebra/procrustes.h"

#include "engine/routines/algebra/narrow.h"

#include <cblas.h>
#include <lapacke.h>

#define ROUNDS 100

/* UVᵀ, for the singular vectors of a matrix, which is overwritten. */
static KsDense *find_nearest_orthogonal(KsDense *matrix) {
  gsize rank = MIN(matrix->rows, matrix->columns);
  g_autoptr(KsDense) left = ks_dense_new(matrix->rows, rank);
  g_autoptr(KsDense) right = ks_dense_new(rank, matrix->columns);
  g_autofree double *values = g_new(double, 2 * rank);
  LAPACKE_dgesvd(LAPACK_ROW_MAJOR, 'S', 'S', (int)matrix->rows, (int)matrix->columns,
                 matrix->values, (int)matrix->columns, values, left->values, (int)rank,
                 right->values, (int)matrix->columns, values + rank);
  return ks_narrow_product(left, right);
}

/* With more columns in A than in B there is no closed form, for ‖AQ‖ then depends on Q. Each round
 * minimises a bound on ‖AQ − B‖² that touches it at the last Q (Kiers, 1990). */
static KsDense *find_turn(const KsDense *centred, const KsDense *to) {
  g_autoptr(KsDense) agreement = ks_narrow_inner(centred, to);
  g_autoptr(KsDense) slack = ks_narrow_inner(centred, centred);
  double trace = cblas_dasum((int)slack->rows, slack->values, (int)slack->rows + 1);
  for (gsize k = 0; k < slack->rows; k++)
    ks_dense_row(slack, k)[k] -= trace;
  KsDense *turn = ks_dense_new(agreement->rows, agreement->columns);
  for (int round = 0; round < (turn->rows > turn->columns ? ROUNDS : 1); round++) {
    g_autoptr(KsDense) bound = ks_dense_copy(agreement);
    ks_narrow_add_product(bound, -1, slack, turn);
    ks_shared_unref(turn);
    turn = find_nearest_orthogonal(bound);
  }
  return turn;
}

KsDense *ks_procrustes_carry(const KsDense *from, const KsDense *to, const KsDense *rows) {
  g_autoptr(KsDense) origin = ks_narrow_means(from);
  g_autoptr(KsDense) centred = ks_dense_copy(from);
  ks_narrow_subtract(centred, origin);
  g_autoptr(KsDense) turn = find_turn(centred, to);
  g_autoptr(KsDense) shifted = ks_dense_copy(rows);
  ks_narrow_subtract(shifted, origin);
  KsDense *carried = ks_narrow_product(shifted, turn);
  g_autoptr(KsDense) destination = ks_narrow_means(to);
  ks_narrow_scale(destination, -1);
  ks_narrow_subtract(carried, destination);
  return carried;
}
