#include "engine/routines/algebra/cholesky.h"

#include "engine/core/parallel.h"

#include <cblas.h>
#include <lapacke.h>

#define BLOCK 128
#define DOUBLE_BLOCK 96

/* The block of columns being finished, from its diagonal down. */
typedef struct {
  float *singles; /* The whole matrix, in one precision or the other. */
  double *doubles;
  int stride, first, width;
} Panel;

/* Where the matrix's row begins that lies `down` rows below the panel's top. */
static gsize find_row(const Panel *panel, gsize down) {
  return (panel->first + down) * panel->stride;
}

static void subtract_finished_columns(gsize begin, gsize end, gpointer data) {
  const Panel *panel = data;
  gsize rows = find_row(panel, begin), top = find_row(panel, 0), out = rows + panel->first;
  int height = (int)(end - begin), stride = panel->stride;
  if (panel->singles)
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, height, panel->width, panel->first, -1,
                panel->singles + rows, stride, panel->singles + top, stride, 1,
                panel->singles + out, stride);
  else
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, height, panel->width, panel->first, -1,
                panel->doubles + rows, stride, panel->doubles + top, stride, 1,
                panel->doubles + out, stride);
}

/* The lower triangle by rows is the upper by columns. */
static gboolean factor_diagonal(const Panel *panel) {
  gsize diagonal = find_row(panel, 0) + panel->first;
  if (panel->singles)
    return LAPACKE_spotrf_work(LAPACK_COL_MAJOR, 'U', panel->width, panel->singles + diagonal,
                               panel->stride) == 0;
  return LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'U', panel->width, panel->doubles + diagonal,
                             panel->stride) == 0;
}

static void divide_by_diagonal(gsize begin, gsize end, gpointer data) {
  const Panel *panel = data;
  gsize diagonal = find_row(panel, 0) + panel->first;
  gsize out = find_row(panel, panel->width + begin) + panel->first;
  int height = (int)(end - begin), stride = panel->stride;
  if (panel->singles)
    cblas_strsm(CblasRowMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, height,
                panel->width, 1, panel->singles + diagonal, stride, panel->singles + out, stride);
  else
    cblas_dtrsm(CblasRowMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, height,
                panel->width, 1, panel->doubles + diagonal, stride, panel->doubles + out, stride);
}

static gboolean factor_by_panels(KsContext *context, Panel panel, gsize size, gsize block) {
  for (gsize first = 0; first < size; first += block) {
    gsize height = size - first;
    panel.first = (int)first;
    panel.width = (int)MIN(block, height);
    if (first && !ks_parallel_for(context, height, block, subtract_finished_columns, &panel))
      return FALSE;
    if (!factor_diagonal(&panel))
      return ks_context_fail(context, KS_ERROR_NUMERIC, "A matrix is too close to singular");
    if (!ks_parallel_for(context, height - panel.width, block, divide_by_diagonal, &panel))
      return FALSE;
  }
  return TRUE;
}

gboolean ks_cholesky_factor(KsContext *context, KsMatrix *matrix) {
  Panel panel = {.singles = matrix->values, .stride = (int)matrix->columns};
  return factor_by_panels(context, panel, matrix->rows, BLOCK);
}

gboolean ks_cholesky_factor_doubles(KsContext *context, KsDense *matrix) {
  Panel panel = {.doubles = matrix->values, .stride = (int)matrix->columns};
  return factor_by_panels(context, panel, matrix->rows, DOUBLE_BLOCK);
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
