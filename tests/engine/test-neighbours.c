#include "engine/routines/algebra/narrow.h"
#include "engine/routines/neighbours/graph.h"
#include "engine/routines/neighbours/placement.h"
#include "engine/routines/neighbours/walk.h"
#include "tests/support/gradients.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <math.h>

static double measure(KsRow a, KsRow b, KsMetric metric) {
  double squared = ks_row_squared_distance(a, b);
  if (metric == KS_METRIC_EUCLIDEAN)
    return squared;
  double first = ks_row_squared_norm(a), second = ks_row_squared_norm(b);
  return 2 - (first + second - squared) / sqrt(first * second);
}

static void assert_nearest(const KsMatrix *rows, const KsMatrix *train, KsMetric metric) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsNeighbours) found = ks_neighbours_get(context, rows, train, metric, 7);
  for (gsize i = 0; i < rows->rows; i += 5) {
    KsRow row = ks_matrix_row(rows, i);
    const KsNeighbour *neighbours = ks_neighbours_of(found, i);
    for (gsize k = 0; k < found->count; k++) {
      double exact = measure(row, ks_matrix_row(train, neighbours[k].row), metric);
      g_assert_cmpfloat_with_epsilon(neighbours[k].squared_distance, exact, 1e-3 * exact);
      g_assert_true(k == 0 || neighbours[k - 1].squared_distance <= neighbours[k].squared_distance);
      g_assert_true(rows != train || neighbours[k].row != i);
    }
    gsize closer = 0;
    for (gsize j = 0; j < train->rows; j++)
      closer +=
          measure(row, ks_matrix_row(train, j), metric) < 0.999 * neighbours[6].squared_distance;
    g_assert_cmpuint(closer, <=, 6 + (rows == train));
  }
}

static void test_search(void) {
  g_autoptr(KsProblem) near = ks_test_blobs((KsBlobs){1100, 60, 6, 3, 1, 1});
  g_autoptr(KsProblem) far = ks_test_blobs((KsBlobs){200, 0, 6, 3, 1e4, 1});
  g_autoptr(KsMatrix) sparse = ks_test_sparse_copy(near->test);
  for (KsMetric metric = KS_METRIC_EUCLIDEAN; metric <= KS_METRIC_COSINE; metric++) {
    assert_nearest(near->train, near->train, metric);
    assert_nearest(near->test, near->train, metric);
    assert_nearest(sparse, sparse, metric);
  }
  assert_nearest(far->train, far->train, KS_METRIC_EUCLIDEAN);
}

static void test_calibration(void) {
  static const float scales[] = {1e-20F, 1, 1e20F};
  static const double perplexities[] = {1.5, 5, 29};
  KsNeighbour neighbours[30];
  double probabilities[30];
  for (gsize trial = 0; trial < 9; trial++) {
    for (guint32 k = 0; k < 30; k++)
      neighbours[k] = (KsNeighbour){scales[trial / 3] * (float)(100 + k * k * k), k};
    ks_calibrate(neighbours, 30, perplexities[trial % 3], probabilities);
    double total = 0, entropy = 0;
    for (gsize k = 0; k < 30; k++) {
      total += probabilities[k];
      entropy -= probabilities[k] * log(probabilities[k] + G_MINDOUBLE);
    }
    g_assert_cmpfloat_with_epsilon(total, 1, 1e-12);
    g_assert_cmpfloat_with_epsilon(exp(entropy), perplexities[trial % 3], 1e-3);
  }
  /* With ten duplicates, a perplexity of 10 is the closest to 3 that can be had. */
  for (gsize k = 0; k < 10; k++)
    neighbours[k].squared_distance = 0;
  ks_calibrate(neighbours, 30, 3, probabilities);
  g_assert_cmpfloat_with_epsilon(probabilities[9], 0.1, 1e-9);
}

static void test_walk_and_gram(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){150, 0, 5, 3, 2, 2});
  g_autoptr(KsMatrix) walk =
      ks_walk_get(context, problem->train, (KsWalk){0, 4, 0.25, FALSE, NULL});
  g_autoptr(KsMatrix) reversed = ks_graph_transpose(walk);
  g_autoptr(KsMatrix) gram = ks_graph_gram(context, walk, (KsFaint){0, 1e-4, 0});
  g_autoptr(KsDense) steps = ks_test_to_dense(walk);
  g_autoptr(KsDense) back = ks_test_to_dense(reversed);
  g_autoptr(KsDense) expected = ks_narrow_product(steps, back);
  g_autoptr(KsDense) actual = ks_test_to_dense(gram);
  for (gsize i = 0; i < walk->rows; i++) {
    double total = 0;
    for (gsize j = 0; j < walk->rows; j++) {
      double value = ks_dense_row(expected, i)[j];
      total += ks_dense_row(steps, i)[j];
      g_assert_cmpfloat_with_epsilon(ks_dense_row(actual, i)[j], value < 1e-4 ? 0 : value, 1e-7);
      g_assert_cmpfloat(ks_dense_row(actual, i)[j], ==, ks_dense_row(actual, j)[i]);
    }
    g_assert_cmpfloat_with_epsilon(total, 1, 1e-6);
    g_assert_cmpfloat(ks_dense_row(steps, i)[i], ==, 0.25);
  }
}

static void test_placement(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){90, 30, 8, 3, 10, 3});
  g_autoptr(KsDense) layout = ks_test_normal(90, 2, 0.1, 0);
  for (gsize i = 0; i < 90; i++)
    ks_dense_row(layout, i)[0] += 10 * (double)(i % 3);
  ks_matrix_read_row(problem->train, 33, problem->test->values);
  g_autoptr(KsDense) out = ks_dense_new(30, 2);
  g_assert_true(ks_place_by_neighbours(context, problem->test, problem->train, 0, layout, out));
  g_assert_cmpmem(out->values, 2 * sizeof(double), ks_dense_row(layout, 33), 2 * sizeof(double));
  for (gsize i = 0; i < 30; i++)
    g_assert_cmpfloat_with_epsilon(ks_dense_row(out, i)[0], 10 * (double)(i % 3), 0.5);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/neighbours/search", test_search);
  g_test_add_func("/neighbours/calibration", test_calibration);
  g_test_add_func("/neighbours/walk-and-gram", test_walk_and_gram);
  g_test_add_func("/neighbours/placement", test_placement);
  return g_test_run();
}
