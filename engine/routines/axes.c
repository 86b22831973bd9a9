#include "engine/routines/axes.h"

#include "engine/routines/narrow.h"
#include "engine/routines/products.h"

#include <math.h>

#define TOLERANCE 1e-6
#define WARM_TOLERANCE 3e-3
/* The share of the greatest eigenvalue, or of their sum, that double precision can still resolve.
 */
#define RESOLUTION 1e-13

typedef struct {
  KsContext *context;
  const KsOperator *kernel;
  KsAxesRequest request;
  KsAxes *axes; /* Those found so far, which the rest are kept orthogonal to. */
} Search;

typedef struct {
  const KsMatrix *data;
  const KsDense *mean;
} Centred;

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
                     RESOLUTION * fabs(values->values[0])))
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
  if (search->request.supervision.share < 1 - TOLERANCE)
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

/* The warm start of the axes still wanted, times a power of M; or NULL. */
static KsDense *weigh_warm_start(const Search *search, double power) {
  const KsDense *warm = search->request.warm;
  gsize found = search->axes->found;
  if (!warm)
    return NULL;
  g_autoptr(KsDense) wanted = ks_narrow_columns(warm, found, warm->columns - found);
  return ks_supervision_apply(search->request.supervision, power, wanted);
}

static KsEigen *solve(const Search *search, KsOperator matrix, const KsDense *start) {
  matrix.noise = search->kernel->noise * (1 - search->request.supervision.share);
  KsEigenRequest request = {search->request.dims - search->axes->found,
                            start ? WARM_TOLERANCE : TOLERANCE, start};
  return ks_eigen_leading(search->context, &matrix, request);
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
  g_autoptr(KsDense) start = weigh_warm_start(search, 0.5);
  g_autoptr(KsEigen) eigen =
      solve(search, (KsOperator){search->kernel->size, multiply_dual, search, 0}, start);
  if (!eigen)
    return FALSE;
  g_autoptr(KsDense) weights =
      ks_supervision_apply(search->request.supervision, 0.5, eigen->vectors);
  /* The constant vector, which centring removes, would pass any test relative to its length. */
  for (gsize k = 0; k < weights->columns; k++)
    if (eigen->values->values[k] <= search->kernel->noise * (1 - search->request.supervision.share))
      eigen->values->values[k] = 0;
  ks_narrow_deflate(weights, search->axes->weights, search->axes->scores, weights);
  g_autoptr(KsDense) scores = multiply_kernel(search, weights);
  if (scores)
    add_axes(search, eigen->values, weights, scores);
  return scores != NULL;
}

/* Returns the sign that the axis was multiplied by. */
static double fix_sign(KsAxes *axes, gsize axis) {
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
    axes->centre->values[k] *= fix_sign(axes, k);
  return g_steal_pointer(&axes);
}

/* XXᵀV, for centred X. */
static KsDense *multiply_gram(KsContext *context, gconstpointer data, const KsDense *vectors) {
  const Centred *centred = data;
  g_autoptr(KsDense) half = ks_multiply_transposed(context, centred->data, centred->mean, vectors);
  return half ? ks_multiply(context, centred->data, centred->mean, half) : NULL;
}

/* P XᵀMX P V, where P takes out the directions found so far. */
static KsDense *multiply_primal(KsContext *context, gconstpointer data, const KsDense *vectors) {
  const Search *search = data;
  const Centred *centred = search->kernel->data;
  const KsDense *found = search->axes->weights;
  g_autoptr(KsDense) rest = ks_dense_copy(vectors);
  ks_narrow_deflate(rest, found, found, rest);
  g_autoptr(KsDense) scores = ks_multiply(context, centred->data, centred->mean, rest);
  if (!scores)
    return NULL;
  g_autoptr(KsDense) weighted = ks_supervision_apply(search->request.supervision, 1, scores);
  KsDense *product = ks_multiply_transposed(context, centred->data, centred->mean, weighted);
  if (product)
    ks_narrow_deflate(product, found, found, product);
  return product;
}

static gboolean add_primal(Search *search) {
  KsAxes *axes = search->axes;
  const Centred *centred = search->kernel->data;
  if (axes->found == search->request.dims)
    return TRUE;
  g_autoptr(KsDense) warm = weigh_warm_start(search, 1);
  g_autoptr(KsDense) start =
      warm ? ks_multiply_transposed(search->context, centred->data, centred->mean, warm) : NULL;
  if (warm && !start)
    return FALSE;
  g_autoptr(KsEigen) eigen =
      solve(search, (KsOperator){centred->data->columns, multiply_primal, search, 0}, start);
  if (!eigen)
    return FALSE;
  const double *values = eigen->values->values;
  double least =
      MAX(search->kernel->noise * (1 - search->request.supervision.share), RESOLUTION * values[0]);
  gsize count = 0;
  while (count < eigen->values->columns && values[count] > least)
    count++;
  g_autoptr(KsDense) directions = ks_narrow_columns(eigen->vectors, 0, count);
  ks_narrow_set_columns(axes->weights, axes->found, directions);
  axes->found += count;
  return TRUE;
}

/* Turns weights on rows into directions among the features. */
static gboolean convert_weights(const Search *search) {
  const Centred *centred = search->kernel->data;
  g_autoptr(KsDense) weights = search->axes->weights;
  search->axes->weights =
      search->axes->found
          ? ks_multiply_transposed(search->context, centred->data, centred->mean, weights)
          : ks_dense_new(centred->data->columns, weights->columns);
  return search->axes->weights != NULL;
}

KsAxes *ks_linear_axes(KsContext *context, const KsMatrix *data, KsForm form,
                       KsAxesRequest request) {
  g_autoptr(KsDense) mean = ks_column_means(context, data);
  double scatter;
  if (!mean || !ks_total_scatter(context, data, &scatter))
    return NULL;
  gboolean dual = form == KS_FORM_AUTO ? data->columns > data->rows : form == KS_FORM_DUAL;
  KsOperator gram = {data->rows, multiply_gram, &(Centred){data, mean}, RESOLUTION * scatter};
  g_autoptr(KsAxes) axes = new_axes(data->rows, request.dims);
  Search search = {context, &gram, request, axes};
  if (!add_closed_form(&search) || (dual && !add_dual(&search)) || !convert_weights(&search) ||
      (!dual && !add_primal(&search)))
    return NULL;
  return ks_axes_along(context, data, axes->weights, axes->found,
                       search.request.supervision.labels ? axes->found : axes->supervised);
}

KsAxes *ks_axes_along(KsContext *context, const KsMatrix *data, const KsDense *directions,
                      gsize found, gsize supervised) {
  g_autoptr(KsAxes) axes = ks_shared_new(sizeof *axes, clear_axes);
  *axes =
      (KsAxes){ks_dense_copy(directions), ks_column_means(context, data), NULL, found, supervised};
  axes->scores = axes->centre ? ks_multiply(context, data, axes->centre, directions) : NULL;
  if (!axes->scores)
    return NULL;
  for (gsize k = 0; k < found; k++)
    fix_sign(axes, k);
  return g_steal_pointer(&axes);
}

gboolean ks_axes_fill(KsContext *context, const KsMatrix *data, KsDense *directions, gsize *found) {
  g_autoptr(KsDense) mean = ks_column_means(context, data);
  double scatter;
  if (!mean || !ks_total_scatter(context, data, &scatter))
    return FALSE;
  g_autoptr(KsDense) basis = ks_dense_new(directions->rows, directions->columns);
  for (gsize k = 0; k < *found; k++) {
    g_autoptr(KsDense) column = ks_narrow_columns(directions, k, 1);
    ks_narrow_deflate(column, basis, basis, column);
    ks_narrow_deflate(column, basis, basis, column);
    double length = sqrt(ks_narrow_column_square(column, 0));
    ks_narrow_scale(column, length > 0 ? 1 / length : 0);
    ks_narrow_set_columns(basis, k, column);
  }
  KsOperator gram = {data->rows, multiply_gram, &(Centred){data, mean}, RESOLUTION * scatter};
  KsAxes axes = {.weights = basis, .found = *found};
  if (!add_primal(&(Search){context, &gram, {.dims = basis->columns}, &axes}))
    return FALSE;
  g_autoptr(KsDense) added = ks_narrow_columns(basis, *found, axes.found - *found);
  ks_narrow_set_columns(directions, *found, added);
  *found = axes.found;
  return TRUE;
}
