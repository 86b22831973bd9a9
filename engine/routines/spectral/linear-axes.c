/* The part of axes.h that works on the data's own features. */
#include "engine/core/cache.h"
#include "engine/routines/algebra/moments.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/algebra/products.h"
#include "engine/routines/spectral/primal.h"

#include <math.h>

/* Writing XᵀHX out costs less than iterating on X, up to this many features for each axis. */
#define WRITTEN_FEATURES_AN_AXIS 48
#define MOST_WRITTEN_FEATURES 1024

typedef struct {
  const KsMatrix *data;
  KsDense *mean;
  double noise;
  KsDense *scatter; /* XᵀHX, if it is written out. */
} Centred;

typedef struct {
  const Centred *centred;
  const KsLabelKernel *labels;
} Arguments;

static void clear_centred(Centred *centred) {
  ks_shared_unref(centred->mean);
  ks_shared_unref(centred->scatter);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Centred, clear_centred)

static gboolean prepare(KsContext *context, Centred *centred) {
  double total;
  centred->mean = ks_column_means(context, centred->data);
  if (!centred->mean || !ks_total_scatter(context, centred->data, &total))
    return FALSE;
  centred->noise = KS_AXES_RESOLUTION * total;
  return TRUE;
}

static KsDense *gather(KsContext *context, gconstpointer data, const KsDense *vectors) {
  const Centred *centred = data;
  return ks_multiply_transposed(context, centred->data, centred->mean, vectors);
}

static KsDense *multiply_gram(KsContext *context, gconstpointer data, const KsDense *vectors) {
  const Centred *centred = data;
  g_autoptr(KsDense) half = gather(context, centred, vectors);
  return half ? ks_multiply(context, centred->data, centred->mean, half) : NULL;
}

static KsDense *multiply_scatter(KsContext *context, gconstpointer data, const KsDense *vectors) {
  const Centred *centred = data;
  return centred->scatter ? ks_narrow_product(centred->scatter, vectors)
                          : ks_multiply_scatter(context, centred->data, centred->mean, vectors);
}

static gpointer build_between(KsContext *context, gconstpointer data, gsize *bytes) {
  const Arguments *arguments = data;
  KsDense *between = gather(context, arguments->centred, arguments->labels->factor);
  *bytes = between ? ks_dense_size(between) : 0;
  return between;
}

static gboolean add_primal(KsContext *context, Centred *centred, KsAxesRequest request,
                           KsAxes *axes) {
  static const KsStage stage = {"Comparing features with labels", build_between};
  const KsMatrix *data = centred->data;
  const KsLabelKernel *labels = request.supervision.labels;
  g_autoptr(KsDense) between = labels ? ks_stage_get(context, &stage, &(Arguments){centred, labels},
                                                     "%u %s", data->id, labels->key)
                                      : NULL;
  if (labels && !between)
    return FALSE;
  if (!ks_matrix_is_sparse(data) &&
      data->columns <= MIN(WRITTEN_FEATURES_AN_AXIS * request.dims, MOST_WRITTEN_FEATURES)) {
    centred->scatter = ks_scatter_matrix(context, data);
    if (!centred->scatter)
      return FALSE;
  }
  KsFeatures features = {{data->columns, multiply_scatter, centred, centred->noise},
                         centred->scatter ? NULL : gather};
  return ks_primal_add_directions(context, &features, between, request, axes);
}

KsAxes *ks_linear_axes(KsContext *context, const KsMatrix *data, KsForm form,
                       KsAxesRequest request) {
  g_auto(Centred) centred = {.data = data};
  if (!prepare(context, &centred))
    return NULL;
  if (form == KS_FORM_AUTO ? data->columns > data->rows : form == KS_FORM_DUAL) {
    KsOperator gram = {data->rows, multiply_gram, &centred, centred.noise};
    g_autoptr(KsAxes) dual = ks_kernel_axes(context, &gram, request);
    g_autoptr(KsDense) directions = dual ? gather(context, &centred, dual->weights) : NULL;
    return directions ? ks_axes_along(context, data, directions, dual->found, dual->supervised)
                      : NULL;
  }
  g_autoptr(KsDense) directions = ks_dense_new(data->columns, request.dims);
  KsAxes axes = {.weights = directions};
  return add_primal(context, &centred, request, &axes)
             ? ks_axes_along(context, data, directions, axes.found, axes.supervised)
             : NULL;
}

KsAxes *ks_axes_along(KsContext *context, const KsMatrix *data, const KsDense *directions,
                      gsize found, gsize supervised) {
  g_autoptr(KsDense) mean = ks_column_means(context, data);
  g_autoptr(KsDense) scores = mean ? ks_multiply(context, data, mean, directions) : NULL;
  if (!scores)
    return NULL;
  g_autoptr(KsDense) weights = ks_dense_copy(directions);
  KsAxes *axes = ks_axes_share((KsAxes){weights, mean, scores, found, supervised});
  for (gsize k = 0; k < found; k++)
    ks_axes_fix_sign(axes, k);
  return axes;
}

gboolean ks_axes_fill(KsContext *context, const KsMatrix *data, KsDense *directions, gsize *found) {
  g_auto(Centred) centred = {.data = data};
  if (!prepare(context, &centred))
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
  KsAxes axes = {.weights = basis, .found = *found};
  if (!add_primal(context, &centred, (KsAxesRequest){.dims = basis->columns}, &axes))
    return FALSE;
  g_autoptr(KsDense) added = ks_narrow_columns(basis, *found, axes.found - *found);
  ks_narrow_set_columns(directions, *found, added);
  *found = axes.found;
  return TRUE;
}
