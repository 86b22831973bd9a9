#include "engine/routines/layouts/landmark-map.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/routines/algebra/cholesky.h"
#include "engine/routines/algebra/moments.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/algebra/products.h"
#include "engine/routines/neighbours/distances.h"
#include "engine/routines/placers/kernel.h"

#include <cblas.h>
#include <math.h>

#define GRAIN 64
#define PANEL_ROWS 1024
/* Of the system's mean diagonal, for landmarks may coincide. */
#define JITTER 1e-9
#define ROUNDING 1e-4

/* With C the centred kernel to the landmarks and W that among them, the ridge regression of U has
 * the weights (CᵀC + λW)⁻¹CᵀU. */
typedef struct {
  KsFeatureMap base;
  KsKernel kernel;
  KsMatrix *landmarks, *values; /* The latter is the kernel less 1, as in ridge-map.c. */
  KsDense *means, *among, *factor;
} LandmarkMap;
KS_DEFINE_SHARED(LandmarkMap)

static void clear_map(gpointer data) {
  LandmarkMap *map = data;
  gpointer parts[] = {map->landmarks, map->values, map->means, map->among, map->factor};
  for (gsize k = 0; k < G_N_ELEMENTS(parts); k++)
    ks_shared_unref(parts[k]);
}

static void solve(const LandmarkMap *map, KsDense *right) {
  int size = (int)right->rows, dims = (int)right->columns;
  for (int axis = 0; axis < dims; axis++)
    for (int pass = 0; pass < 2; pass++)
      cblas_dtrsv(CblasRowMajor, CblasLower, pass ? CblasTrans : CblasNoTrans, CblasNonUnit, size,
                  map->factor->values, size, right->values + axis, dims);
}

static KsDense *regress(KsContext *context, const LandmarkMap *map, const KsDense *in) {
  KsDense *weights = ks_multiply_transposed(context, map->values, map->means, in);
  if (weights)
    solve(map, weights);
  return weights;
}

static KsDense *forward(KsContext *context, const KsFeatureMap *base, const KsDense *in) {
  const LandmarkMap *map = (const LandmarkMap *)base;
  g_autoptr(KsDense) weights = regress(context, map, in);
  return weights ? ks_multiply(context, map->values, map->means, weights) : NULL;
}

static KsDense *metric(KsContext *context, const KsFeatureMap *base, const KsDense *in) {
  const LandmarkMap *map = (const LandmarkMap *)base;
  g_autoptr(KsDense) weights = regress(context, map, in);
  if (!weights)
    return NULL;
  g_autoptr(KsDense) pulled = ks_narrow_product(map->among, weights);
  solve(map, pulled);
  return ks_multiply(context, map->values, map->means, pulled);
}

static KsModel *make_model(KsContext *context, const KsFeatureMap *base,
                           const KsDense *parameters) {
  const LandmarkMap *map = (const LandmarkMap *)base;
  g_autoptr(KsDense) weights = regress(context, map, parameters);
  if (!weights)
    return NULL;
  g_autoptr(KsDense) offset = ks_narrow_product(map->means, weights);
  return ks_kernel_model_new(&(KsKernelSum){map->kernel, map->landmarks, NULL, weights}, offset);
}

typedef struct {
  LandmarkMap *map;
  const KsPoints *rows, *landmarks;
  float rate;
} Filling;

static void fill_rows(gsize begin, gsize end, gpointer data) {
  const Filling *job = data;
  float *out = job->map->values->values + begin * KS_MAP_LANDMARKS;
  ks_distance_tile(job->rows, (KsSpan){begin, end - begin}, job->landmarks,
                   (KsSpan){0, KS_MAP_LANDMARKS}, out, KS_MAP_LANDMARKS);
  for (gsize k = 0; k < (end - begin) * KS_MAP_LANDMARKS; k++)
    out[k] = expm1f(job->rate * out[k]);
}

typedef struct {
  const KsDense *panel;
  KsDense *sum;
} Squaring;

static void add_squares(gsize begin, gsize end, gpointer data) {
  const Squaring *job = data;
  cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, (int)(end - begin), (int)end,
              (int)job->panel->rows, 1, job->panel->values + begin, KS_MAP_LANDMARKS,
              job->panel->values, KS_MAP_LANDMARKS, 1, ks_dense_row(job->sum, begin),
              KS_MAP_LANDMARKS);
}

static gboolean factor_system(KsContext *context, LandmarkMap *map, double ridge) {
  /* The centred kernel's mean eigenvalue is 1 less its mean. */
  double mean_eigenvalue = cblas_dasum(KS_MAP_LANDMARKS, map->means->values, 1) / KS_MAP_LANDMARKS;
  map->factor = ks_dense_copy(map->among);
  ks_narrow_scale(map->factor, mean_eigenvalue > 0 ? ridge * mean_eigenvalue : 1);
  for (gsize first = 0; first < map->values->rows; first += PANEL_ROWS) {
    g_autoptr(KsDense) panel =
        ks_dense_new(MIN(PANEL_ROWS, map->values->rows - first), KS_MAP_LANDMARKS);
    ks_read_centred_panel(map->values, map->means, first, panel);
    if (!ks_parallel_for(context, KS_MAP_LANDMARKS, GRAIN, add_squares,
                         &(Squaring){panel, map->factor}))
      return FALSE;
  }
  /* W is known only to single precision, which could leave it short of positive definite. */
  double jitter = JITTER *
                      cblas_dasum(KS_MAP_LANDMARKS, map->factor->values, KS_MAP_LANDMARKS + 1) /
                      KS_MAP_LANDMARKS +
                  ROUNDING * ridge * mean_eigenvalue * mean_eigenvalue;
  for (gsize k = 0; k < KS_MAP_LANDMARKS; k++)
    ks_dense_row(map->factor, k)[k] += jitter;
  return ks_cholesky_factor_doubles(context, map->factor);
}

KsFeatureMap *ks_feature_map_new_on_landmarks(KsContext *context, const KsMatrix *train,
                                              double sigma, double ridge, guint64 seed) {
  KsRandom random = ks_random_new(seed, "map landmarks", 0);
  g_autofree guint32 *chosen = ks_random_sample(&random, train->rows, KS_MAP_LANDMARKS);
  float rate = -(float)MIN(1 / (sigma * sigma), G_MAXFLOAT / 4);
  g_autoptr(LandmarkMap) map = ks_shared_new(sizeof *map, clear_map);
  *map = (LandmarkMap){
      {train->rows, forward, forward, metric, make_model, NULL},
      {KS_MEASURE_SQUARED_DISTANCE, {KS_CURVE_EXPONENTIAL_LESS_1, rate, 0}, 1},
      ks_matrix_select_rows(train, chosen, KS_MAP_LANDMARKS),
      ks_matrix_new(train->rows, KS_MAP_LANDMARKS),
      .among = ks_dense_new(KS_MAP_LANDMARKS, KS_MAP_LANDMARKS),
  };
  g_autoptr(KsPoints) landmarks = ks_points_get(context, map->landmarks, map->landmarks);
  g_autoptr(KsPoints) rows = landmarks ? ks_points_new(context, train, landmarks) : NULL;
  if (!rows || !ks_parallel_for(context, train->rows, GRAIN, fill_rows,
                                &(Filling){map, rows, landmarks, rate}))
    return NULL;
  for (gsize i = 0; i < KS_MAP_LANDMARKS; i++)
    for (gsize j = 0; j < KS_MAP_LANDMARKS; j++)
      ks_dense_row(map->among, i)[j] = 1.0 + ks_matrix_row(map->values, chosen[i]).values[j];
  map->means = ks_column_means(context, map->values);
  return map->means && factor_system(context, map, ridge) ? &g_steal_pointer(&map)->base : NULL;
}
