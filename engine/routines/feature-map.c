#include "engine/routines/feature-map.h"

#include "engine/core/cache.h"
#include "engine/routines/cholesky.h"
#include "engine/routines/graph.h"
#include "engine/routines/narrow.h"
#include "engine/routines/optimiser.h"
#include "engine/routines/principal.h"
#include "engine/routines/products.h"

#include <math.h>
#include <string.h>

/* The linear map evens out this many principal directions, down to a share of the top variance. */
#define EVENED_DIRECTIONS 32
#define LINEAR_RIDGE 1e-3

typedef struct {
  KsFeatureMap base;
  KsMatrix *graph, *reversed;
} RbfMap;

static KsDense *rbf_forward(KsContext *context, const KsFeatureMap *map, const KsDense *in) {
  return ks_multiply(context, ((const RbfMap *)map)->graph, NULL, in);
}

static KsDense *rbf_backward(KsContext *context, const KsFeatureMap *map, const KsDense *in) {
  return ks_multiply(context, ((const RbfMap *)map)->reversed, NULL, in);
}

static KsDense *rbf_metric(KsContext *context, const KsFeatureMap *map, const KsDense *in) {
  return ks_dense_copy(in);
}

static void clear_rbf(gpointer data) {
  RbfMap *map = data;
  ks_shared_unref(map->graph);
  ks_shared_unref(map->reversed);
}

KsFeatureMap *ks_feature_map_new_rbf(KsContext *context, const KsMatrix *train, KsWalk walk) {
  KsMatrix *graph = ks_walk_get(context, train, walk);
  if (!graph)
    return NULL;
  RbfMap *map = ks_shared_new(sizeof *map, clear_rbf);
  *map = (RbfMap){
      {train->rows, rbf_forward, rbf_backward, rbf_metric}, graph, ks_graph_transpose(graph)};
  return &map->base;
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

KsDense *ks_feature_map_project(KsContext *context, const KsFeatureMap *linear,
                                const KsMatrix *rows, const KsDense *parameters) {
  const LinearMap *map = (const LinearMap *)linear;
  g_autoptr(KsDense) weights = precondition(map, parameters);
  return ks_multiply(context, rows, map->principal->mean, weights);
}

static KsDense *linear_forward(KsContext *context, const KsFeatureMap *map, const KsDense *in) {
  return ks_feature_map_project(context, map, ((const LinearMap *)map)->train, in);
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
  *map = (LinearMap){{train->columns, linear_forward, linear_backward, linear_metric},
                     ks_shared_ref(train),
                     principal,
                     damped};
  return &map->base;
}

/* B is the ridge regression of U on F: with G = FFᵀ and M = (G + λI)⁻¹, P = FᵀM. Then
 * FB = GMU = U − λMU, so a step needs one solve and never F itself. */
typedef struct {
  KsFeatureMap base;
  KsMatrix *factor; /* Of G/λ + I. */
  double ridge, sparsity;
} RandomMap;

static KsDense *random_forward(KsContext *context, const KsFeatureMap *map, const KsDense *in) {
  KsDense *out = ks_cholesky_solve(context, ((const RandomMap *)map)->factor, in);
  /* U is rounded as the solver rounds it, so that features that never vary give exactly 0. */
  for (gsize k = 0; out && k < in->rows * in->columns; k++)
    out->values[k] = (float)in->values[k] - out->values[k];
  return out;
}

static KsDense *random_metric(KsContext *context, const KsFeatureMap *base, const KsDense *in) {
  const RandomMap *map = (const RandomMap *)base;
  g_autoptr(KsDense) layout = random_forward(context, base, in);
  KsDense *out = layout ? ks_cholesky_solve(context, map->factor, layout) : NULL;
  for (gsize axis = 0; out && axis < out->columns; axis++)
    ks_narrow_scale_column(out, axis, 1 / map->ridge);
  return out;
}

static void clear_random(gpointer data) {
  ks_shared_unref(((RandomMap *)data)->factor);
}

/* Turns G into G/λ + I, and returns λ. */
static double add_ridge(KsMatrix *gram) {
  double trace = 0;
  for (gsize i = 0; i < gram->rows; i++)
    trace += ks_matrix_row(gram, i).values[i];
  double ridge = trace > 0 ? KS_RANDOM_RIDGE * trace / (double)gram->rows : 1;
  float scale = (float)(1 / ridge);
  for (gsize i = 0; i < gram->rows; i++) {
    float *row = gram->values + i * gram->columns;
    for (gsize j = 0; j <= i; j++)
      row[j] *= scale;
    row[i] += 1;
  }
  return ridge;
}

typedef struct {
  const KsProjections *projections;
  double bias;
} RandomRequest;

static gpointer build_random(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const RandomRequest *request = arguments;
  double sparsity = 0;
  g_autoptr(KsMatrix) gram =
      ks_random_features_gram(context, request->projections, request->bias, &sparsity);
  if (!gram)
    return NULL;
  double ridge = add_ridge(gram);
  if (!ks_cholesky_factor(context, gram))
    return NULL;
  *bytes = ks_matrix_size(gram);
  RandomMap *map = ks_shared_new(sizeof *map, clear_random);
  *map = (RandomMap){{gram->rows, random_forward, random_forward, random_metric},
                     ks_shared_ref(gram),
                     ridge,
                     sparsity};
  return map;
}

KsFeatureMap *ks_feature_map_get_random(KsContext *context, const KsProjections *projections,
                                        double bias, double *sparsity) {
  static const KsStage stage = {"Comparing features", build_random};
  RandomMap *map = ks_stage_get(context, &stage, &(RandomRequest){projections, bias}, "%u %a",
                                projections->values->id, bias);
  if (!map)
    return NULL;
  *sparsity = map->sparsity;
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
