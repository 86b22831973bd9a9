#include "engine/routines/layouts/ridge-map.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/routines/algebra/cholesky.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/placers/kernel.h"
#include "engine/routines/spectral/kernel-matrix.h"

#include <math.h>

/* B is the ridge regression of U on F: with G = FFᵀ and M = (G + λI)⁻¹, P = FᵀM. Then
 * FB = GMU = U − λMU, so a step needs one solve and never F itself. */
typedef struct {
  KsFeatureMap base;
  KsMatrix *factor; /* Of G/λ + I. */
  double ridge;
  double sparsity;        /* Of random features. */
  KsKernelMatrix *kernel; /* Of Gaussian ones, with its means as one column. */
  KsDense *means;
} RidgeMap;

static KsDense *forward(KsContext *context, const KsFeatureMap *map, const KsDense *in) {
  KsDense *out = ks_cholesky_solve(context, ((const RidgeMap *)map)->factor, in);
  /* U is rounded as the solver rounds it, so that features that never vary give exactly 0. */
  for (gsize k = 0; out && k < in->rows * in->columns; k++)
    out->values[k] = (float)in->values[k] - out->values[k];
  return out;
}

/* MU. */
static KsDense *solve(KsContext *context, const RidgeMap *map, const KsDense *in) {
  KsDense *out = ks_cholesky_solve(context, map->factor, in);
  if (out)
    ks_narrow_scale(out, 1 / map->ridge);
  return out;
}

static KsDense *metric(KsContext *context, const KsFeatureMap *map, const KsDense *in) {
  g_autoptr(KsDense) layout = forward(context, map, in);
  return layout ? solve(context, (const RidgeMap *)map, layout) : NULL;
}

static void clear_map(gpointer data) {
  RidgeMap *map = data;
  ks_shared_unref(map->factor);
  ks_shared_unref(map->kernel);
  ks_shared_unref(map->means);
}

/* Factors the lower triangle of G in place, with λ this share of its mean eigenvalue. */
static RidgeMap *new_map(KsContext *context, KsMatrix *gram, double share, gsize *bytes) {
  double trace = 0;
  for (gsize i = 0; i < gram->rows; i++)
    trace += ks_matrix_row(gram, i).values[i];
  double ridge = trace > 0 ? share * trace / (double)gram->rows : 1;
  float scale = (float)(1 / ridge);
  for (gsize i = 0; i < gram->rows; i++) {
    float *row = gram->values + i * gram->columns;
    for (gsize j = 0; j <= i; j++)
      row[j] *= scale;
    row[i] += 1;
  }
  if (!ks_cholesky_factor(context, gram))
    return NULL;
  *bytes = ks_matrix_size(gram);
  RidgeMap *map = ks_shared_new(sizeof *map, clear_map);
  map->base = (KsFeatureMap){gram->rows, forward, forward, metric, NULL, NULL};
  map->factor = ks_shared_ref(gram);
  map->ridge = ridge;
  return map;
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
  RidgeMap *map = gram ? new_map(context, gram, KS_RANDOM_RIDGE, bytes) : NULL;
  if (map)
    map->sparsity = sparsity;
  return map;
}

KsFeatureMap *ks_feature_map_get_random(KsContext *context, const KsProjections *projections,
                                        double bias, double *sparsity) {
  static const KsStage stage = {"Comparing features", build_random};
  RidgeMap *map = ks_stage_get(context, &stage, &(RandomRequest){projections, bias}, "%u %a",
                               projections->values->id, bias);
  if (!map)
    return NULL;
  *sparsity = map->sparsity;
  return &map->base;
}

static KsModel *make_gaussian_model(KsContext *context, const KsFeatureMap *base,
                                    const KsDense *parameters) {
  const RidgeMap *map = (const RidgeMap *)base;
  g_autoptr(KsDense) weights = solve(context, map, parameters);
  if (!weights)
    return NULL;
  ks_narrow_centre(weights);
  g_autoptr(KsDense) offset = ks_narrow_inner(map->means, weights);
  g_auto(KsKernelSum) sum = ks_kernel_matrix_get_sum(map->kernel, weights);
  return ks_kernel_model_new(&sum, offset);
}

typedef struct {
  const KsMatrix *train;
  float rate;
  double ridge;
} GaussianRequest;

typedef struct {
  const KsPairs *pairs;
  float rate;
  const double *means;
  double mean;
  KsMatrix *gram;
} Centring;

/* The kernel less 1, which keeps the digits of a wide one, and centred. */
static void fill_block(gsize index, gsize end, gpointer data) {
  const Centring *centring = data;
  g_autofree float *scratch = NULL;
  const float *squares = ks_pairs_read(centring->pairs, index, &scratch);
  KsBlock block = ks_pairs_locate(centring->pairs, index);
  const double *means = centring->means + block.to.first;
  for (gsize i = 0; i < block.from.count; i++) {
    gsize row = block.from.first + i;
    float *out = centring->gram->values + row * centring->gram->columns + block.to.first;
    double shift = centring->mean - centring->means[row];
    for (gsize j = 0; j < block.to.count; j++)
      out[j] = (float)(expm1f(centring->rate * squares[i * KS_BLOCK + j]) - means[j] + shift);
  }
}

static KsDense *average_kernel(KsContext *context, const KsKernelMatrix *kernel) {
  KsOperator matrix = ks_kernel_matrix_get_operator(kernel);
  g_autoptr(KsDense) shares = ks_dense_new(matrix.size, 1);
  for (gsize i = 0; i < matrix.size; i++)
    shares->values[i] = 1 / (double)matrix.size;
  return matrix.multiply(context, matrix.data, shares);
}

static gpointer build_gaussian(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const GaussianRequest *request = arguments;
  const KsMatrix *train = request->train;
  KsKernel form = {KS_MEASURE_SQUARED_DISTANCE, {KS_CURVE_EXPONENTIAL_LESS_1, request->rate, 0}, 1};
  g_autoptr(KsKernelMatrix) kernel = ks_kernel_matrix_new(context, train, NULL, form);
  g_autoptr(KsDense) means = kernel ? average_kernel(context, kernel) : NULL;
  g_autoptr(KsPairs) pairs = means ? ks_pairs_get(context, train, train, form.measure) : NULL;
  if (!pairs)
    return NULL;
  g_autoptr(KsDense) mean = ks_narrow_means(means);
  g_autoptr(KsMatrix) gram = ks_matrix_new(train->rows, train->rows);
  Centring centring = {pairs, request->rate, means->values, mean->values[0], gram};
  if (!ks_parallel_for(context, ks_pairs_count_blocks(pairs), 1, fill_block, &centring))
    return NULL;
  RidgeMap *map = new_map(context, gram, request->ridge, bytes);
  if (!map)
    return NULL;
  map->base.make_model = make_gaussian_model;
  map->kernel = g_steal_pointer(&kernel);
  map->means = g_steal_pointer(&means);
  return map;
}

KsFeatureMap *ks_feature_map_get_gaussian(KsContext *context, const KsMatrix *train, double sigma,
                                          double ridge) {
  static const KsStage stage = {"Comparing features", build_gaussian};
  GaussianRequest request = {train, -(float)MIN(1 / (sigma * sigma), G_MAXFLOAT / 4), ridge};
  return ks_stage_get(context, &stage, &request, "%u %a %a", train->id, sigma, ridge);
}
