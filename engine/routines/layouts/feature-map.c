#include "engine/routines/layouts/feature-map.h"

#include "engine/core/cache.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/algebra/optimiser.h"
#include "engine/routines/algebra/products.h"
#include "engine/routines/neighbours/graph.h"
#include "engine/routines/placers/linear.h"
#include "engine/routines/spectral/principal.h"

#include <math.h>
#include <string.h>

/* The linear map evens out this many principal directions, down to a share of the top variance. */
#define EVENED_DIRECTIONS 64
#define LINEAR_RIDGE 1e-3

typedef struct {
  KsFeatureMap base;
  KsMatrix *graph, *reversed;
} RbfMap;

static KsDense *rbf_forward(KsContext *context, const KsFeatureMap *map, const KsDense *in) {
  return ks_graph_multiply(context, ((const RbfMap *)map)->graph, in);
}

static KsDense *rbf_backward(KsContext *context, const KsFeatureMap *map, const KsDense *in) {
  return ks_graph_multiply(context, ((const RbfMap *)map)->reversed, in);
}

static KsDense *keep(KsContext *context, const KsFeatureMap *map, const KsDense *in) {
  return ks_dense_copy(in);
}

static void clear_rbf(gpointer data) {
  RbfMap *map = data;
  ks_shared_unref(map->graph);
  ks_shared_unref(map->reversed);
}

static gpointer build_rbf(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const KsMatrix *graph = arguments;
  RbfMap *map = ks_shared_new(sizeof *map, clear_rbf);
  *map = (RbfMap){{graph->rows, rbf_forward, rbf_backward, keep, NULL, NULL},
                  ks_shared_ref(graph),
                  ks_graph_transpose(graph)};
  *bytes = ks_matrix_size(graph);
  return map;
}

KsFeatureMap *ks_feature_map_new_rbf(KsContext *context, const KsMatrix *train, KsWalk walk) {
  static const KsStage stage = {"Weighing neighbours", build_rbf};
  g_autoptr(KsMatrix) graph = ks_walk_get(context, train, walk);
  return graph ? ks_stage_get(context, &stage, graph, "%u", graph->id) : NULL;
}

KsFeatureMap *ks_feature_map_new_free(gsize rows) {
  KsFeatureMap *map = ks_shared_new(sizeof *map, NULL);
  *map = (KsFeatureMap){rows, keep, keep, keep, NULL, NULL};
  return map;
}

/* P = I − V diag(damping) Vᵀ, for the leading principal directions V. */
typedef struct {
  KsFeatureMap base;
  KsMatrix *train;
  KsPrincipal *principal;
  KsDense *damped; /* V diag(damping). */
} LinearMap;

static KsDense *precondition(const LinearMap *map, const KsDense *in) {
  KsDense *out = ks_dense_copy(in);
  ks_narrow_deflate(out, map->damped, map->principal->directions, in);
  return out;
}

static KsModel *linear_model(KsContext *context, const KsFeatureMap *linear,
                             const KsDense *parameters) {
  const LinearMap *map = (const LinearMap *)linear;
  g_autoptr(KsDense) weights = precondition(map, parameters);
  return ks_linear_model_new(map->principal->mean, weights, FALSE);
}

static KsDense *linear_loadings(const KsFeatureMap *map, const KsDense *parameters) {
  return precondition((const LinearMap *)map, parameters);
}

static KsDense *linear_forward(KsContext *context, const KsFeatureMap *linear, const KsDense *in) {
  const LinearMap *map = (const LinearMap *)linear;
  g_autoptr(KsDense) weights = precondition(map, in);
  return ks_multiply(context, map->train, map->principal->mean, weights);
}

static KsDense *linear_backward(KsContext *context, const KsFeatureMap *base, const KsDense *in) {
  const LinearMap *map = (const LinearMap *)base;
  g_autoptr(KsDense) product =
      ks_multiply_transposed(context, map->train, map->principal->mean, in);
  return product ? precondition(map, product) : NULL;
}

static KsDense *linear_metric(KsContext *context, const KsFeatureMap *map, const KsDense *in) {
  g_autoptr(KsDense) weights = precondition((const LinearMap *)map, in);
  return precondition((const LinearMap *)map, weights);
}

static void clear_linear(gpointer data) {
  LinearMap *map = data;
  ks_shared_unref(map->train);
  ks_shared_unref(map->principal);
  ks_shared_unref(map->damped);
}

KsFeatureMap *ks_feature_map_new_linear(KsContext *context, const KsMatrix *train) {
  gsize count = MIN(EVENED_DIRECTIONS, MIN(train->columns, train->rows - 1));
  KsPrincipal *principal = ks_principal_get(context, train, count);
  if (!principal)
    return NULL;
  const double *variances = principal->variances->values;
  double ridge = LINEAR_RIDGE * variances[0] + G_MINDOUBLE;
  KsDense *damped = ks_dense_copy(principal->directions);
  for (gsize k = 0; k < count; k++)
    ks_narrow_scale_column(damped, k,
                           1 - sqrt((variances[count - 1] + ridge) / (variances[k] + ridge)));
  LinearMap *map = ks_shared_new(sizeof *map, clear_linear);
  *map = (LinearMap){{train->columns, linear_forward, linear_backward, linear_metric, linear_model,
                      linear_loadings},
                     ks_shared_ref(train),
                     principal,
                     damped};
  return &map->base;
}

typedef struct {
  const KsFeatureMap *map;
  const KsDense *target;
} Match;

static gboolean measure_misfit(KsContext *context, const KsDense *parameters, double *value,
                               KsDense *gradient, gpointer data) {
  const Match *match = data;
  g_autoptr(KsDense) misfit = match->map->forward(context, match->map, parameters);
  if (!misfit)
    return FALSE;
  *value = 0;
  for (gsize k = 0; k < misfit->rows * misfit->columns; k++) {
    misfit->values[k] -= match->target->values[k];
    *value += misfit->values[k] * misfit->values[k] / 2;
  }
  g_autoptr(KsDense) slope = match->map->backward(context, match->map, misfit);
  if (slope)
    memcpy(gradient->values, slope->values, ks_dense_size(slope));
  return slope != NULL;
}

KsDense *ks_feature_map_match(KsContext *context, const KsFeatureMap *map, const KsDense *target,
                              int steps) {
  if (map->forward == keep)
    return ks_dense_copy(target);
  g_autoptr(KsDense) guess = map->backward(context, map, target);
  g_autoptr(KsDense) layout = guess ? map->forward(context, map, guess) : NULL;
  if (!layout)
    return NULL;
  for (gsize axis = 0; axis < guess->columns; axis++) {
    double square = ks_narrow_column_square(layout, axis);
    if (square > 0)
      ks_narrow_scale_column(guess, axis, ks_narrow_column_square(guess, axis) / square);
  }
  Match match = {map, target};
  g_autoptr(KsOptimiser) optimiser = ks_optimiser_new(guess, measure_misfit, &match);
  KsStep outcome = KS_STEP_MORE;
  for (int step = 0; step < steps && outcome == KS_STEP_MORE; step++)
    outcome = ks_optimiser_step(context, optimiser);
  return outcome == KS_STEP_FAILED ? NULL : ks_dense_copy(ks_optimiser_get_point(optimiser));
}
