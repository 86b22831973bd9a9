#include "engine/routines/spectral/primal.h"

#include "engine/routines/algebra/narrow.h"

#include <math.h>

typedef struct {
  const KsOperator *scatter;
  const KsDense *between, *found;
  double share;
} Objective;

/* Under full supervision the eigenvectors V of the small BᵀB give the directions BV. */
static gboolean add_closed_form(KsContext *context, const Objective *objective,
                                const KsLabelKernel *labels, KsAxes *axes) {
  g_autoptr(KsDense) small = ks_narrow_inner(objective->between, objective->between);
  g_autoptr(KsEigen) eigen = ks_eigen_dense(context, small);
  if (!eigen)
    return FALSE;
  const double *values = eigen->values->values;
  for (gsize k = 0; k < MIN(axes->weights->columns, small->rows); k++) {
    g_autoptr(KsDense) turn = ks_narrow_columns(eigen->vectors, k, 1);
    double strength = 0;
    for (gsize i = 0; i < turn->rows; i++)
      strength += labels->strengths->values[i] * turn->values[i] * turn->values[i];
    if (values[k] <= MAX(objective->scatter->noise * strength, KS_AXES_RESOLUTION * values[0]))
      continue;
    g_autoptr(KsDense) direction = ks_narrow_product(objective->between, turn);
    ks_narrow_scale(direction, 1 / sqrt(values[k]));
    ks_narrow_set_columns(axes->weights, axes->found++, direction);
  }
  axes->supervised = axes->found;
  return TRUE;
}

/* P ΦᵀMΦ P V, where P takes out the directions found so far. */
static KsDense *multiply(KsContext *context, gconstpointer data, const KsDense *vectors) {
  const Objective *objective = data;
  g_autoptr(KsDense) rest = ks_dense_copy(vectors);
  ks_narrow_deflate(rest, objective->found, objective->found, rest);
  KsDense *product = objective->scatter->multiply(context, objective->scatter->data, rest);
  if (!product)
    return NULL;
  if (objective->share > 0) {
    g_autoptr(KsDense) along = ks_narrow_inner(objective->between, rest);
    ks_narrow_scale(product, 1 - objective->share);
    ks_narrow_add_product(product, objective->share, objective->between, along);
  }
  ks_narrow_deflate(product, objective->found, objective->found, product);
  return product;
}

gboolean ks_primal_add_directions(KsContext *context, const KsFeatures *features,
                                  const KsDense *between, KsAxesRequest request, KsAxes *axes) {
  Objective objective = {&features->scatter, between, axes->weights, request.supervision.share};
  if (ks_supervision_is_full(request.supervision)) {
    if (!add_closed_form(context, &objective, request.supervision.labels, axes))
      return FALSE;
    request.supervision = (KsSupervision){0};
    objective.share = 0;
  }
  if (axes->found == request.dims)
    return TRUE;
  g_autoptr(KsDense) warm = features->gather ? ks_axes_weigh_warm(request, axes->found, 1) : NULL;
  g_autoptr(KsDense) start = warm ? features->gather(context, features->scatter.data, warm) : NULL;
  if (warm && !start)
    return FALSE;
  KsOperator matrix = {features->scatter.size, multiply, &objective,
                       features->scatter.noise * (1 - objective.share)};
  g_autoptr(KsEigen) eigen = ks_axes_solve(context, &matrix, request.dims - axes->found, start);
  if (!eigen)
    return FALSE;
  const double *values = eigen->values->values;
  gsize count = 0;
  while (count < eigen->values->columns &&
         values[count] > MAX(matrix.noise, KS_AXES_RESOLUTION * values[0]))
    count++;
  g_autoptr(KsDense) directions = ks_narrow_columns(eigen->vectors, 0, count);
  ks_narrow_set_columns(axes->weights, axes->found, directions);
  axes->found += count;
  if (objective.share > 0)
    axes->supervised = axes->found;
  return TRUE;
}
