/* Lanczos on (A + σI)⁻¹, by a Cholesky factorisation in double precision. */
#include "engine/routines/algebra/shift-invert.h"

#include "engine/core/parallel.h"
#include "engine/routines/algebra/cholesky.h"
#include "engine/routines/algebra/narrow.h"

#include <cblas.h>

/* σ, as a share of the greatest entry: just clear of rounding error. */
#define SHIFT 1e-12
#define TOLERANCE 1e-7

typedef struct {
  const KsDense *factor;
  KsDense *columns;
} System;

static void solve_column(gsize column, gsize end, gpointer data) {
  const System *system = data;
  int size = (int)system->factor->rows;
  for (int pass = 0; pass < 2; pass++)
    cblas_dtrsv(CblasRowMajor, CblasLower, pass ? CblasTrans : CblasNoTrans, CblasNonUnit, size,
                system->factor->values, size, system->columns->values + column,
                (int)system->columns->columns);
}

static KsDense *solve_centred(KsContext *context, gconstpointer factor, const KsDense *vectors) {
  g_autoptr(KsDense) solution = ks_dense_copy(vectors);
  ks_narrow_centre(solution);
  if (!ks_parallel_for(context, vectors->columns, 1, solve_column, &(System){factor, solution}))
    return NULL;
  ks_narrow_centre(solution);
  return g_steal_pointer(&solution);
}

KsDense *ks_shift_invert_lowest(KsContext *context, KsDense *matrix, gsize count) {
  gsize rows = matrix->rows;
  double greatest = 0;
  for (gsize i = 0; i < rows; i++)
    greatest = MAX(greatest, ks_dense_row(matrix, i)[i]);
  for (gsize i = 0; i < rows; i++)
    ks_dense_row(matrix, i)[i] += SHIFT * greatest;
  if (!ks_cholesky_factor_doubles(context, matrix))
    return NULL;
  g_autoptr(KsEigen) eigen =
      ks_eigen_leading(context, &(KsOperator){rows, solve_centred, matrix, 0},
                       (KsEigenRequest){MIN(count, rows - 1), TOLERANCE, NULL});
  return eigen ? ks_shared_ref(eigen->vectors) : NULL;
}
