#include "engine/routines/spectral/axes.h"

#include "engine/routines/algebra/narrow.h"

#include <math.h>

#define TOLERANCE 1e-6
#define WARM_TOLERANCE 3e-3

typedef struct {
  KsContext *context;
  const KsOperator *kernel;
  KsAxesRequest request;
  KsAxes *axes; /* Those found so far, which the rest are kept orthogonal to. */
} Search;

static void clear_axes(gpointer data) {
  KsAxes *axes = data;
  ks_shared_unref(axes->weights);
  ks_shared_unref(axes->centre);
  ks_shared_unref(axes->scores);
}

static KsAxes *new_axes(gsize rows, gsize dims) {
  KsAxes *axes = ks_shared_new(sizeof *axes, clear_axes);
  axes->weights = ks_dense_new(rows, dims);
  axes->scores = ks_dense_new(rows, dims);
  axes->centre = ks_dense_new(1, dims);
  return axes;
}

KsAxes *ks_axes_share(KsAxes parts) {
  KsAxes *axes = ks_shared_new(sizeof *axes, clear_axes);
  *axes = (KsAxes){ks_shared_ref(parts.weights), ks_shared_ref(parts.centre),
                   ks_shared_ref(parts.scores), parts.found, parts.supervised};
  return axes;
}

static KsDense *multiply_kernel(const Search *search, const KsDense *vectors) {
  return search->kernel->multiply(search->context, search->kernel->data, vectors);
}

/* Adds an axis for each column b of `weights` whose eigenvalue bᵀKb is more than rounding error.
 * `scores` holds Kb. Both are overwritten. */
static void add_axes(Search *search, const KsDense *values, KsDense *weights, KsDense *scores) {
  KsAxes *axes = search->axes;
  g_autoptr(KsDense) means = ks_narrow_means(scores);
  ks_narrow_subtract(scores, means);
  for (gsize k = 0; k < weights->columns; k++) {
    double value = values->values[k];
    if (value <= MAX(search->kernel->noise * ks_narrow_column_square(weights, k),
                     KS_AXES_RESOLUTION * fabs(values->values[0])))
      continue;
    double scale = 1 / sqrt(value);
    for (gsize i = 0; i < weights->rows; i++) {
      ks_dense_row(axes->weights, i)[axes->found] = scale * ks_dense_row(weights, i)[k];
      ks_dense_row(axes->scores, i)[axes->found] = scale * ks_dense_row(scores, i)[k];
    }
    axes->centre->values[axes->found++] = scale * means->values[k];
  }
}

/* Under full supervision M = YYᵀ, so the eigenvectors V of the small YᵀKY give the weights YV from
 * one pass over K. What is left to find after that is unsupervised. */
static gboolean add_closed_form(Search *search) {
  const KsLabelKernel *labels = search->request.supervision.labels;
  if (!ks_supervision_is_full(search->request.supervision))
    return TRUE;
  g_autoptr(KsDense) product = multiply_kernel(search, labels->basis);
  if (!product)
    return FALSE;
  g_autoptr(KsDense) half = ks_narrow_inner(labels->factor, product);
  g_autoptr(KsDense) small = ks_narrow_product(half, labels->mix);
  g_autoptr(KsEigen) eigen = ks_eigen_dense(search->context, small);
  if (!eigen)
    return FALSE;
  g_autoptr(KsDense) turn =
      ks_narrow_columns(eigen->vectors, 0, MIN(search->request.dims, small->rows));
  g_autoptr(KsDense) mix = ks_narrow_product(labels->mix, turn);
  g_autoptr(KsDense) weights = ks_narrow_product(labels->factor, turn);
  g_autoptr(KsDense) scores = ks_narrow_product(product, mix);
  add_axes(search, eigen->values, weights, scores);
  search->axes->supervised = search->axes->found;
  search->request.supervision = (KsSupervision){0};
  return TRUE;
}

gboolean ks_supervision_is_full(KsSupervision supervision) {
  return supervision.share >= 1 - TOLERANCE;
}

KsDense *ks_axes_weigh_warm(KsAxesRequest request, gsize found, double power) {
  if (!request.warm)
    return NULL;
  g_autoptr(KsDense) wanted = ks_narrow_columns(request.warm, found, request.dims - found);
  return ks_supervision_apply(request.supervision, power, wanted);
}

KsEigen *ks_axes_solve(KsContext *context, const KsOperator *matrix, gsize count,
                       const KsDense *start) {
  return ks_eigen_leading(context, matrix,
                          (KsEigenRequest){count, start ? WARM_TOLERANCE : TOLERANCE, start});
}

/* M^½ (K − ZZᵀ) M^½ V, for the scores Z found so far. */
static KsDense *multiply_dual(KsContext *context, gconstpointer data, const KsDense *vectors) {
  const Search *search = data;
  g_autoptr(KsDense) weighted = ks_supervision_apply(search->request.supervision, 0.5, vectors);
  g_autoptr(KsDense) product = multiply_kernel(search, weighted);
  if (!product)
    return NULL;
  ks_narrow_deflate(product, search->axes->scores, search->axes->scores, weighted);
  return ks_supervision_apply(search->request.supervision, 0.5, product);
}

static gboolean add_dual(Search *search) {
  if (search->axes->found == search->request.dims)
    return TRUE;
  gsize found = search->axes->found;
  g_autoptr(KsDense) start = ks_axes_weigh_warm(search->request, found, 0.5);
  KsOperator matrix = {search->kernel->size, multiply_dual, search,
                       search->kernel->noise * (1 - search->request.supervision.share)};
  g_autoptr(KsEigen) eigen =
      ks_axes_solve(search->context, &matrix, search->request.dims - found, start);
  if (!eigen)
    return FALSE;
  g_autoptr(KsDense) weights =
      ks_supervision_apply(search->request.supervision, 0.5, eigen->vectors);
  /* The constant vector, which centring removes, would pass any test relative to its length. */
  for (gsize k = 0; k < weights->columns; k++)
    if (eigen->values->values[k] <= matrix.noise)
      eigen->values->values[k] = 0;
  ks_narrow_deflate(weights, search->axes->weights, search->axes->scores, weights);
  g_autoptr(KsDense) scores = multiply_kernel(search, weights);
  if (scores)
    add_axes(search, eigen->values, weights, scores);
  return scores != NULL;
}

double ks_axes_fix_sign(KsAxes *axes, gsize axis) {
  double sign = ks_column_sign(axes->scores, axis);
  ks_narrow_scale_column(axes->scores, axis, sign);
  ks_narrow_scale_column(axes->weights, axis, sign);
  return sign;
}

KsAxes *ks_kernel_axes(KsContext *context, const KsOperator *kernel, KsAxesRequest request) {
  g_autoptr(KsAxes) axes = new_axes(kernel->size, request.dims);
  Search search = {context, kernel, request, axes};
  if (!add_closed_form(&search) || !add_dual(&search))
    return NULL;
  if (search.request.supervision.labels)
    axes->supervised = axes->found;
  for (gsize k = 0; k < axes->found; k++)
    axes->centre->values[k] *= ks_axes_fix_sign(axes, k);
  return g_steal_pointer(&axes);
}
