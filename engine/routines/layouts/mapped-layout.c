#include "engine/routines/layouts/mapped-layout.h"

#include "engine/routines/algebra/narrow.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <string.h>

/* Keeps an axis that the features cannot fill flat, instead of magnifying its rounding errors. */
#define RIDGE 1e-9

/* With Y = FPU, the constrained S is YᵀY or UᵀPᵀPU, and Z = scale · YT for TᵀST = I. */
typedef struct {
  KsDense *half;      /* Half of S's derivative: Y, or PᵀPU. */
  KsDense *transform; /* T, upper triangular. */
  double scale;
} Frame;

static void clear_frame(Frame *frame) {
  ks_shared_unref(frame->half);
  ks_shared_unref(frame->transform);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Frame, clear_frame)

static double sum_squares(const KsDense *dense) {
  return cblas_ddot((int)(dense->rows * dense->columns), dense->values, 1, dense->values, 1);
}

/* T from S: the QR step, by way of Cholesky. Rounding can leave S short of positive definite when
 * the features have fewer directions than the layout has axes; the ridge then grows. */
static KsDense *invert_root(KsContext *context, const KsDense *square) {
  int dims = (int)square->rows;
  double trace = cblas_dasum(dims, square->values, dims + 1);
  double ridge = trace > 0 ? RIDGE * trace : 1;
  for (int attempt = 0; attempt < 6 && ks_dense_is_finite(square); attempt++) {
    g_autoptr(KsDense) root = ks_dense_copy(square);
    for (int i = 0; i < dims; i++) {
      memset(ks_dense_row(root, i), 0, (gsize)i * sizeof(double));
      ks_dense_row(root, i)[i] += ridge;
    }
    /* The upper triangle by rows is the lower by columns. */
    if (LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', dims, root->values, dims) == 0 &&
        LAPACKE_dtrtri_work(LAPACK_COL_MAJOR, 'L', 'N', dims, root->values, dims) == 0)
      return g_steal_pointer(&root);
    ridge *= 100;
  }
  ks_context_fail(context, KS_ERROR_NUMERIC,
                  "The layout overflowed on these values: try the standard scale");
  return NULL;
}

static gboolean constrain(KsContext *context, KsMappedLayout *layout, const KsDense *point,
                          Frame *frame) {
  const KsFeatureMap *map = layout->map;
  g_autoptr(KsDense) raw = map->forward(context, map, point);
  if (!raw)
    return FALSE;
  ks_narrow_centre(raw);
  frame->half = layout->whiten ? ks_shared_ref(raw) : map->metric(context, map, point);
  if (!frame->half)
    return FALSE;
  g_autoptr(KsDense) constrained = ks_narrow_inner(layout->whiten ? raw : point, frame->half);
  frame->transform = invert_root(context, constrained);
  if (!frame->transform)
    return FALSE;

  g_autoptr(KsDense) coordinates = ks_narrow_product(raw, frame->transform);
  g_autoptr(KsDense) parameters = ks_narrow_product(point, frame->transform);
  if (layout->gain == 0) {
    double square = layout->whiten ? 1 : sum_squares(coordinates) / (double)raw->columns;
    layout->gain = square > 0 ? sqrt((double)raw->rows / square) : 1;
  }
  frame->scale = layout->gain * layout->spread;
  ks_narrow_scale(coordinates, frame->scale);
  ks_narrow_scale(parameters, frame->scale);
  KS_SHARED_SET(layout->coordinates, coordinates);
  KS_SHARED_SET(layout->parameters, parameters);
  return TRUE;
}

gboolean ks_mapped_layout_update(KsContext *context, KsMappedLayout *layout, const KsDense *point) {
  g_auto(Frame) frame = {0};
  return constrain(context, layout, point, &frame);
}

/* Multiplies by Tᵀ on the right, and by `factor`. */
static void undo_transform(KsDense *dense, const KsDense *transform, double factor) {
  int dims = (int)transform->rows;
  cblas_dtrmm(CblasRowMajor, CblasRight, CblasUpper, CblasTrans, CblasNonUnit, (int)dense->rows,
              dims, factor, transform->values, dims, dense->values, dims);
}

/* Twice the derivative in S: −T sym(ZᵀG) Tᵀ, where sym() mirrors the upper triangle. */
static KsDense *differentiate_constraint(const Frame *frame, const KsDense *coordinates,
                                         const KsDense *slope) {
  g_autoptr(KsDense) inner = ks_narrow_inner(coordinates, slope);
  for (gsize i = 0; i < inner->rows; i++)
    for (gsize j = 0; j < i; j++)
      ks_dense_row(inner, i)[j] = ks_dense_row(inner, j)[i];
  undo_transform(inner, frame->transform, -1);
  return ks_narrow_product(frame->transform, inner);
}

gboolean ks_mapped_layout_evaluate(KsContext *context, const KsDense *point, double *value,
                                   KsDense *gradient, gpointer data) {
  KsMappedLayout *layout = data;
  g_auto(Frame) frame = {0};
  if (!constrain(context, layout, point, &frame))
    return FALSE;
  g_autoptr(KsDense) slope = ks_dense_new(layout->coordinates->rows, point->columns);
  if (!layout->objective(context, layout->coordinates, value, slope, layout->objective_data))
    return FALSE;
  ks_narrow_centre(slope);
  g_autoptr(KsDense) pull = differentiate_constraint(&frame, layout->coordinates, slope);
  undo_transform(slope, frame.transform, frame.scale);
  ks_narrow_add_product(layout->whiten ? slope : gradient, 1, frame.half, pull);
  g_autoptr(KsDense) mapped = layout->map->backward(context, layout->map, slope);
  if (mapped)
    cblas_daxpy((int)(point->rows * point->columns), 1, mapped->values, 1, gradient->values, 1);
  return mapped != NULL;
}

void ks_mapped_layout_clear(KsMappedLayout *layout) {
  g_clear_pointer(&layout->map, ks_shared_unref);
  g_clear_pointer(&layout->coordinates, ks_shared_unref);
  g_clear_pointer(&layout->parameters, ks_shared_unref);
}
