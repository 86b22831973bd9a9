/* The forms that methods take for many rows or classes, against their plain ones. */
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/layouts/block-map.h"
#include "engine/routines/layouts/divergence.h"
#include "engine/routines/layouts/landmark-map.h"
#include "engine/routines/layouts/ridge-map.h"
#include "engine/routines/neighbours/graph.h"
#include "engine/runner/fit-task.h"
#include "tests/support/gradients.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <lapacke.h>
#include <math.h>

static double measure_misfit(const KsDense *found, const KsDense *wanted) {
  double missed = 0, total = 0;
  for (gsize k = 0; k < wanted->rows * wanted->columns; k++) {
    missed += pow(found->values[k] - wanted->values[k], 2);
    total += pow(wanted->values[k], 2);
  }
  return sqrt(missed / total);
}

/* Two far classes make the two blocks. Each is the ridge regression on its own rows' features. */
static void test_blocks(void) {
  enum { ROWS = 60, FEATURES = 200 };
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){ROWS, 0, 6, 2, 20, 1});
  g_autoptr(KsProjections) projections =
      ks_projections_get(context, problem->train, FEATURES, TRUE, 0);
  double sparsity, ones = 0;
  g_autoptr(KsFeatureMap) map =
      ks_feature_map_new_in_blocks(context, problem->train, projections, 3, ROWS / 2, &sparsity);
  g_autoptr(KsDense) gated = ks_dense_new(ROWS, (gsize)2 * FEATURES);
  for (gsize i = 0; i < ROWS; i++)
    for (gsize k = 0; k < FEATURES; k++)
      ones += ks_dense_row(gated, i)[i % 2 * FEATURES + k] =
          ks_matrix_row(projections->values, i).values[k] > 3;
  g_assert_cmpfloat_with_epsilon(sparsity, 1 - ones / (ROWS * FEATURES), 1e-12);
  g_autoptr(KsDense) targets = ks_test_normal(ROWS, 2, 1, 0);
  g_autoptr(KsDense) system = ks_narrow_inner(gated, gated),
                     weights = ks_narrow_inner(gated, targets);
  for (gsize k = 0; k < system->rows; k++)
    ks_dense_row(system, k)[k] += KS_RANDOM_RIDGE * ones / ROWS;
  g_assert_cmpint(LAPACKE_dposv(LAPACK_ROW_MAJOR, 'L', 2 * FEATURES, 2, system->values,
                                2 * FEATURES, weights->values, 2),
                  ==, 0);
  g_autoptr(KsDense) wanted = ks_narrow_product(gated, weights);
  g_autoptr(KsDense) found = map->forward(context, map, targets);
  g_assert_cmpfloat(measure_misfit(found, wanted), <, 1e-3);
  g_autoptr(KsDense) pulled = map->metric(context, map, targets);
  g_autoptr(KsDense) norm = ks_narrow_inner(targets, pulled),
                     true_norm = ks_narrow_inner(weights, weights);
  g_assert_cmpfloat(measure_misfit(norm, true_norm), <, 1e-3);
}

static void test_landmarks(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){1300, 0, 3, 4, 2, 1});
  g_autoptr(KsDense) targets = ks_test_normal(1300, 2, 1, 0);
  for (gsize i = 0; i < targets->rows; i++)
    ks_dense_row(targets, i)[0] += (double)(i % 4);
  ks_narrow_centre(targets);
  static const double sigmas[] = {3, 40};
  for (gsize trial = 0; trial < G_N_ELEMENTS(sigmas); trial++) {
    g_autoptr(KsFeatureMap) exact =
        ks_feature_map_get_gaussian(context, problem->train, sigmas[trial], 0.3);
    g_autoptr(KsFeatureMap) map =
        ks_feature_map_new_on_landmarks(context, problem->train, sigmas[trial], 0.3, 0);
    g_assert_no_error(context->error);
    g_autoptr(KsDense) wanted = exact->forward(context, exact, targets),
                       found = map->forward(context, map, targets);
    g_assert_cmpfloat(measure_misfit(found, wanted), <, 0.02);
    g_autoptr(KsModel) model = map->make_model(context, map, targets);
    g_autoptr(KsDense) placed = ks_dense_new(1300, 2);
    g_assert_true(ks_model_place(context, model, problem->train, placed));
    g_assert_cmpfloat(measure_misfit(placed, found), <, 1e-3);
  }
}

static void test_sampled_ties(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){1000, 0, 10, 4, 2, 1});
  KsWalk walk = {KS_METRIC_EUCLIDEAN, 30, 0, FALSE, NULL};
  g_autoptr(KsMatrix) all = ks_joint_probabilities_get(context, problem->train, walk),
                      sampled = ks_joint_probabilities_sample(context, problem->train, walk),
                      reversed = ks_graph_transpose(sampled);
  gsize edges = sampled->starts[sampled->rows];
  g_assert_cmpuint(edges, <, all->starts[all->rows] / 2);
  g_assert_cmpmem(sampled->indices, edges * sizeof(guint32), reversed->indices,
                  edges * sizeof(guint32));
  /* Each row is pulled towards nearly the same place as by all its ties. */
  g_autoptr(KsEmbedding) layout = ks_test_fit(problem, "pca");
  g_autoptr(KsDense) found = ks_graph_multiply(context, sampled, layout->coordinates),
                     wanted = ks_graph_multiply(context, all, layout->coordinates);
  g_assert_cmpfloat(measure_misfit(found, wanted), <, 0.12);
  double total = 0;
  for (gsize k = 0; k < edges; k++)
    total += sampled->values[k];
  g_assert_cmpfloat_with_epsilon(total, 1, 0.015);
}

static void keep_first(const KsUpdate *update, gpointer data) {
  KsScoredEmbedding **first = data;
  g_assert_no_error(update->error);
  if (update->result && !*first)
    *first = ks_shared_ref(update->result);
}

static void test_opening(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){100001, 50, 20, 3, 8, 1});
  g_autoptr(KsRunner) runner = ks_runner_new();
  g_autoptr(KsScoredEmbedding) first = NULL;
  KsLane *lane = ks_lane_new(runner, FALSE, keep_first, &first);
  KsSpec spec = ks_test_spec("umap"), pca = ks_test_spec("pca");
  ks_lane_fit(lane, problem, &spec, KS_FIT_FRESH, NULL, &ks_first_plane);
  while (!first)
    g_main_context_iteration(NULL, TRUE);
  ks_lane_close(lane);
  ks_runner_join(runner);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsEmbedding) components = ks_fit_run(context, problem, &pca);
  g_assert_true(ks_spec_equal(&first->embedding->spec, &spec) && !first->embedding->finished);
  g_assert_cmpfloat(measure_misfit(first->embedding->coordinates, components->coordinates), ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/many-rows/blocks", test_blocks);
  g_test_add_func("/many-rows/landmarks", test_landmarks);
  g_test_add_func("/many-rows/sampled-ties", test_sampled_ties);
  g_test_add_func("/many-rows/opening", test_opening);
  return g_test_run();
}
