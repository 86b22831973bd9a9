#include "engine/routines/cholesky.h"

#include "engine/core/parallel.h"

#include <cblas.h>
#include <lapacke.h>

#define BLOCK 128

/* The block of columns being finished, from its diagonal down. */
typedef struct {
  KsMatrix *matrix;
  gsize first, width;
} Panel;

static float *panel_row(const Panel *panel, gsize offset) {
  return panel->matrix->values + (panel->first + offset) * panel->matrix->columns;
}

static void subtract_finished_columns(gsize begin, gsize end, gpointer data) {
  const Panel *panel = data;
  int stride = (int)panel->matrix->columns;
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)(end - begin), (int)panel->width,
              (int)panel->first, -1, panel_row(panel, begin), stride, panel_row(panel, 0), stride,
              1, panel_row(panel, begin) + panel->first, stride);
}

static void divide_by_diagonal(gsize begin, gsize end, gpointer data) {
  const Panel *panel = data;
  int stride = (int)panel->matrix->columns;
  cblas_strsm(CblasRowMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, (int)(end - begin),
              (int)panel->width, 1, panel_row(panel, 0) + panel->first, stride,
              panel_row(panel, panel->width + begin) + panel->first, stride);
}

gboolean ks_cholesky_factor(KsContext *context, KsMatrix *matrix) {
  for (gsize first = 0; first < matrix->rows; first += BLOCK) {
    gsize height = matrix->rows - first;
    Panel panel = {matrix, first, MIN(BLOCK, height)};
    if (first && !ks_parallel_for(context, height, BLOCK, subtract_finished_columns, &panel))
      return FALSE;
    /* The lower triangle by rows is the upper by columns. */
    if (LAPACKE_spotrf_work(LAPACK_COL_MAJOR, 'U', (int)panel.width, panel_row(&panel, 0) + first,
                            (int)matrix->columns) != 0)
      return ks_context_fail(context, KS_ERROR_NUMERIC, "A matrix is too close to singular");
    if (!ks_parallel_for(context, height - panel.width, BLOCK, divide_by_diagonal, &panel))
      return FALSE;
  }
  return TRUE;
}

typedef struct {
  const KsMatrix *factor;
  KsDense *columns;
} System;

static void solve_column(gsize column, gsize end, gpointer data) {
  const System *system = data;
  int size = (int)system->factor->rows;
  g_autofree float *vector = g_new(float, size);
  for (int i = 0; i < size; i++)
    vector[i] = (float)ks_dense_row(system->columns, i)[column];
  for (int pass = 0; pass < 2; pass++)
    cblas_strsv(CblasRowMajor, CblasLower, pass ? CblasTrans : CblasNoTrans, CblasNonUnit, size,
                system->factor->values, (int)system->factor->columns, vector, 1);
  for (int i = 0; i < size; i++)
    ks_dense_row(system->columns, i)[column] = vector[i];
}

KsDense *ks_cholesky_solve(KsContext *context, const KsMatrix *factor, const KsDense *right) {
  g_autoptr(KsDense) solution = ks_dense_copy(right);
  return ks_parallel_for(context, right->columns, 1, solve_column, &(System){factor, solution})
             ? g_steal_pointer(&solution)
             : NULL;
}

typedef struct {
  const KsMatrix *factor;
  KsMatrix *rows;
} WideSystem;

static void solve_rows(gsize begin, gsize end, gpointer data) {
  const WideSystem *system = data;
  const KsMatrix *factor = system->factor;
  gsize stride = system->rows->columns;
  for (int pass = 0; pass < 2; pass++)
    cblas_strsm(CblasRowMajor, CblasRight, CblasLower, pass ? CblasNoTrans : CblasTrans,
                CblasNonUnit, (int)(end - begin), (int)factor->rows, 1, factor->values,
                (int)factor->columns, system->rows->values + begin * stride, (int)stride);
}

gboolean ks_cholesky_solve_rows(KsContext *context, const KsMatrix *factor, KsMatrix *rows) {
  return ks_parallel_for(context, rows->rows, BLOCK / 2, solve_rows, &(WideSystem){factor, rows});
}
