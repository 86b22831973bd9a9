#include "engine/routines/layouts/first-layout.h"
#include "engine/routines/layouts/sampled-layout-simd.h"
#include "engine/routines/layouts/sampled-layout.h"
#include "engine/scores/scores.h"
#include "tests/support/gradients.h"
#include "tests/support/named-data.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <math.h>
#include <string.h>

/* From umap-learn: umap.umap_.find_ab_params(1, min_dist). */
static void test_curve(void) {
  static const double expected[][3] = {{0, 1.932808, 0.790495},
                                       {0.01, 1.895606, 0.800638},
                                       {0.1, 1.576943, 0.895061},
                                       {0.5, 0.583030, 1.334167},
                                       {1, 0.114976, 1.929237}};
  g_autoptr(KsContext) context = ks_context_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(expected); i++) {
    KsFuzzyCurve curve;
    g_assert_true(ks_fuzzy_curve_fit(context, expected[i][0], &curve));
    g_assert_cmpfloat_with_epsilon(curve.a, expected[i][1], 1e-4);
    g_assert_cmpfloat_with_epsilon(curve.b, expected[i][2], 1e-4);
  }
}

/* From umap-learn: umap.umap_.fuzzy_simplicial_set(rows, 5, ...) on exact neighbours, of which the
 * first is the row itself. The last row repeats the first. */
static void test_memberships(void) {
  static const float rows[8][2] = {{0, 0}, {1, 0},    {0, 2}, {3, 1},
                                   {4, 4}, {5, 3.5F}, {7, 1}, {0, 0}};
  static const double expected[8][8] = {
      {0, 1, 1, 0.47236, 0, 0, 0, 1},
      {1, 0, 0.42808, 1, 0, 0, 0.17413, 1},
      {1, 0.42808, 0, 0.44264, 0.37357, 0.27802, 0, 1},
      {0.47236, 1, 0.44264, 0, 0.74759, 0.52196, 0.61607, 0.05671},
      {0, 0, 0.37357, 0.74759, 0, 1, 0.71886, 0},
      {0, 0, 0.27802, 0.52196, 1, 0, 1, 0},
      {0, 0.17413, 0, 0.61607, 0.71886, 1, 0, 0},
      {1, 1, 1, 0.05671, 0, 0, 0, 0},
  };
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsMatrix) data = ks_matrix_new(8, 2);
  memcpy(data->values, rows, sizeof rows);
  g_autoptr(KsMatrix) graph = ks_fuzzy_graph_get(context, data, KS_METRIC_EUCLIDEAN, 4);
  g_autoptr(KsDense) weights = ks_test_to_dense(graph);
  for (gsize i = 0; i < 8; i++)
    for (gsize j = 0; j < 8; j++)
      g_assert_cmpfloat_with_epsilon(ks_dense_row(weights, i)[j], expected[i][j], 1e-4);
}

#define DIMS 3
#define REPULSION 0.5F

typedef struct {
  KsFuzzyCurve curve;
  gboolean attract;
  float partners[DIMS * KS_BATCH];
} Pairs;

/* The loss of a batch, with an axis a row, and the gradient that a move at rate 1 implies. */
static gboolean evaluate_pairs(KsContext *context, const KsDense *point, double *value,
                               KsDense *gradient, gpointer data) {
  const Pairs *pairs = data;
  float points[DIMS * KS_BATCH], rates[KS_BATCH];
  *value = 0;
  for (gsize i = 0; i < KS_BATCH; i++) {
    double distance = 0;
    for (gsize k = i; k < G_N_ELEMENTS(points); k += KS_BATCH) {
      points[k] = (float)point->values[k];
      distance = hypot(distance, point->values[k] - pairs->partners[k]);
    }
    double membership = 1 / (1 + pairs->curve.a * pow(distance, 2 * pairs->curve.b));
    *value -= pairs->attract ? log(membership) : REPULSION * log(1 - membership);
    rates[i] = 1;
  }
  KsBatch batch = {(float)pairs->curve.a,
                   (float)pairs->curve.b,
                   DIMS,
                   points,
                   pairs->partners,
                   KS_BATCH,
                   rates,
                   REPULSION};
  (pairs->attract ? KS_SIMD(ks_batch_attract) : KS_SIMD(ks_batch_repel))(&batch);
  for (gsize k = 0; k < G_N_ELEMENTS(points); k++)
    gradient->values[k] = point->values[k] - points[k];
  return TRUE;
}

static void test_gradients(void) {
  static const KsFuzzyCurve curves[] = {{1.93, 0.79}, {1.58, 0.9}, {0.115, 1.93}};
  g_autoptr(KsDense) point = ks_test_normal(DIMS, KS_BATCH, 1, 1);
  Pairs pairs = {0};
  /* Every pair is at least 1 apart, where neither clipping nor softening counts. */
  for (gsize i = 0; i < KS_BATCH; i++)
    pairs.partners[i] = (float)(point->values[i] + (i % 2 ? 1 : -2));
  KsSimdLevel best = ks_simd_get_level();
  for (KsSimdLevel level = KS_SIMD_PORTABLE; level <= best; level++) {
    g_assert_true(ks_simd_set_level(level));
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(curves); i++) {
      pairs.curve = curves[i / 2];
      pairs.attract = i % 2 == 0;
      ks_test_assert_gradient(evaluate_pairs, &pairs, point);
    }
  }
}

static void test_close_pairs(void) {
  float points[KS_BATCH] = {0, 0.05F, -0.05F, 0.05F}, partners[KS_BATCH] = {0};
  float rates[KS_BATCH] = {1, 1, 0.5F, 0};
  KsBatch batch = {1.58F, 0.9F, 1, points, partners, KS_BATCH, rates, 1};
  KS_SIMD(ks_batch_repel)(&batch);
  g_assert_cmpfloat_with_epsilon(points[1], 4.05, 1e-6);
  g_assert_cmpfloat_with_epsilon(points[2], -2.05, 1e-6);
  KS_SIMD(ks_batch_attract)(&batch);
  g_assert_cmpfloat(points[0], ==, 0);
  g_assert_cmpfloat(points[3], ==, 0.05F);
}

static void test_rough_repulsion(void) {
  static const KsFuzzyCurve curves[] = {{1.93, 0.79}, {1.58, 0.9}, {0.115, 1.93}};
  KsSimdLevel best = ks_simd_get_level();
  for (guint trial = 0; trial < G_N_ELEMENTS(curves) * (best + 1); trial++) {
    g_assert_true(ks_simd_set_level(trial / G_N_ELEMENTS(curves)));
    KsFuzzyCurve curve = curves[trial % G_N_ELEMENTS(curves)];
    float points[2 * KS_BATCH] = {0}, partners[2 * KS_BATCH] = {0}, rates[KS_BATCH];
    for (gsize i = 0; i < KS_BATCH; i++) {
      partners[i] = i ? -0.5F * powf(1.1F, (float)i) : 0;
      rates[i] = 0.5F;
    }
    KsBatch batch = {(float)curve.a, (float)curve.b, 2, points, partners, KS_BATCH, rates, 3};
    KS_SIMD(ks_batch_repel_flat)(&batch, (const gsize[]){0, 0}, 2);
    for (gsize i = 0; i < KS_BATCH; i++) {
      double gap = -partners[i];
      double push =
          3 * 2 * curve.b * gap / ((gap * gap + 1e-3) * (1 + curve.a * pow(gap, 2 * curve.b)));
      g_assert_cmpfloat(fabs(points[i] - fmin(push, 4)), <=, 0.015 * push);
      g_assert_cmpfloat(points[KS_BATCH + i], ==, 0);
    }
  }
}

/* On a ring, a wave is an eigenvector of the walk: a slow one stays, and a quick one goes. */
static void test_smoothing(void) {
  enum { ROWS = 400 };
  g_autoptr(KsMatrix) ring = ks_matrix_new_sparse(ROWS, ROWS, 2 * ROWS);
  g_autoptr(KsDense) rough = ks_dense_new(ROWS, 1), slow = ks_dense_new(ROWS, 1);
  for (guint32 i = 0; i < ROWS; i++) {
    ring->indices[2 * i] = (i + ROWS - 1) % ROWS;
    ring->indices[2 * i + 1] = (i + 1) % ROWS;
    ring->values[2 * i] = ring->values[2 * i + 1] = 0.7F;
    ring->starts[i + 1] = 2 * (i + 1);
    slow->values[i] = G_SQRT2 * sin(2 * G_PI * i / ROWS);
    rough->values[i] = slow->values[i] + sin(2 * G_PI * 20 * i / ROWS);
  }
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsDense) smooth = ks_layout_smooth(context, ring, rough);
  for (gsize i = 0; i < ROWS; i++)
    g_assert_cmpfloat_with_epsilon(smooth->values[i], slow->values[i], 0.01);
}

static KsScores score(const KsEmbedding *embedding) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsScores scores;
  g_assert_true(ks_score_embedding(context, embedding, &scores));
  return scores;
}

static void test_usps(void) {
  g_autofree char *source = g_strdup("usps-2007");
  g_autoptr(KsPrepared) prepared = ks_test_prepare(&(KsDataOptions){.source = source});
  if (!prepared)
    return;
  g_autoptr(KsEmbedding) embedding = ks_test_fit(prepared->problem, "umap");
  KsScores scores = score(embedding);
  g_assert_cmpfloat(scores.errors.training, <=, 0.15);
  g_assert_cmpfloat(scores.trustworthiness, >=, 0.955);
}

static gboolean always(gpointer data) {
  return TRUE;
}

static void do_nothing(gpointer data) {}

/* Yielding after every chunk deals the chunks out to the threads quite differently. */
static void test_repeatable(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){700, 30, 8, 3, 6, 1});
  KsSpec spec = ks_test_spec("umap:dims=3");
  g_autoptr(KsEmbedding) first = ks_test_fit(problem, "umap:dims=3");
  g_autoptr(KsContext) context = ks_context_new(NULL);
  context->host = (KsHost){always, do_nothing, do_nothing, NULL};
  g_autoptr(KsEmbedding) second = ks_fit_run(context, problem, &spec);
  g_assert_cmpmem(first->coordinates->values, ks_dense_size(first->coordinates),
                  second->coordinates->values, ks_dense_size(second->coordinates));
  KsErrors errors = score(first).errors;
  g_assert_cmpfloat(errors.training, <=, 0.02);
  g_assert_cmpfloat(errors.held_out, <=, 0.04);
}

/* The mean distance from a point to its nearest. */
static double measure_gap(const KsDense *layout) {
  double total = 0;
  for (gsize i = 0; i < layout->rows; i++) {
    double least = INFINITY;
    for (gsize j = 0; j < layout->rows; j++) {
      const double *a = ks_dense_row(layout, i), *b = ks_dense_row(layout, j);
      least = i == j ? least : fmin(least, hypot(a[0] - b[0], a[1] - b[1]));
    }
    total += least;
  }
  return total / (double)layout->rows;
}

static void test_preview_follows_min_dist(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){300, 0, 8, 3, 6, 1});
  g_autoptr(KsEmbedding) tight = ks_test_fit(problem, "umap:min-dist=0");
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsSpec spec = ks_test_spec("umap:min-dist=1");
  g_autoptr(KsFit) fit = ks_fit_start(context, problem, &spec, tight);
  g_assert_cmpfloat(ks_test_difference(fit->coordinates, tight->coordinates), <, 1e-6);
  while (!fit->finished)
    g_assert_true(ks_fit_step(fit));
  g_assert_cmpuint(fit->steps, <, tight->steps / 4);
  g_assert_cmpfloat(measure_gap(fit->coordinates), >, 2 * measure_gap(tight->coordinates));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/umap/curve", test_curve);
  g_test_add_func("/umap/memberships", test_memberships);
  g_test_add_func("/umap/gradients", test_gradients);
  g_test_add_func("/umap/close-pairs", test_close_pairs);
  g_test_add_func("/umap/rough-repulsion", test_rough_repulsion);
  g_test_add_func("/umap/smoothing", test_smoothing);
  g_test_add_func("/umap/usps-2007", test_usps);
  g_test_add_func("/umap/repeatable", test_repeatable);
  g_test_add_func("/umap/preview", test_preview_follows_min_dist);
  return g_test_run();
}
