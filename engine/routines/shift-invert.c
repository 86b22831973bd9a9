/* Lanczos on (A + σI)⁻¹, by a blocked Cholesky factorisation in double precision. */
#include "engine/routines/shift-invert.h"

#include "engine/core/parallel.h"
#include "engine/routines/narrow.h"

#include <cblas.h>
#include <lapacke.h>

#define BLOCK 96
/* σ, as a share of the greatest entry: just clear of rounding error. */
#define SHIFT 1e-12
#define TOLERANCE 1e-7

/* The block of columns being finished, from its diagonal down. */
typedef struct {
  double *rows; /* The start of its top row. */
  int stride, first, width;
} Panel;

static Panel get_panel(const KsDense *matrix, gsize first) {
  return (Panel){ks_dense_row(matrix, first), (int)matrix->columns, (int)first,
                 (int)MIN(BLOCK, matrix->rows - first)};
}

static void subtract_finished_columns(gsize begin, gsize end, gpointer data) {
  const Panel *panel = data;
  double *rows = panel->rows + begin * panel->stride;
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)(end - begin), panel->width,
              panel->first, -1, rows, panel->stride, panel->rows, panel->stride, 1,
              rows + panel->first, panel->stride);
}

static void divide_by_diagonal(gsize begin, gsize end, gpointer data) {
  const Panel *panel = data;
  double *diagonal = panel->rows + panel->first;
  cblas_dtrsm(CblasRowMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, (int)(end - begin),
              panel->width, 1, diagonal, panel->stride,
              diagonal + (panel->width + begin) * panel->stride, panel->stride);
}

static gboolean factorise(KsContext *context, KsDense *matrix) {
  for (gsize first = 0; first < matrix->rows; first += BLOCK) {
    Panel panel = get_panel(matrix, first);
    gsize height = matrix->rows - first;
    if (first && !ks_parallel_for(context, height, BLOCK, subtract_finished_columns, &panel))
      return FALSE;
    if (LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'U', panel.width, panel.rows + first, panel.stride))
      return ks_context_fail(context, KS_ERROR_NUMERIC, "A matrix is too close to singular");
    if (!ks_parallel_for(context, height - panel.width, BLOCK, divide_by_diagonal, &panel))
      return FALSE;
  }
  return TRUE;
}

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
  if (!factorise(context, matrix))
    return NULL;
  g_autoptr(KsEigen) eigen =
      ks_eigen_leading(context, &(KsOperator){rows, solve_centred, matrix, 0},
                       (KsEigenRequest){MIN(count, rows - 1), TOLERANCE, NULL});
  return eigen ? ks_shared_ref(eigen->vectors) : NULL;
}
