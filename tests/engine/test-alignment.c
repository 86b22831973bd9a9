/* UKDR's normalised objective, and the layouts that it and t-SNE end on. */
#include "engine/routines/layouts/alignment.h"
#include "engine/scores/scores.h"
#include "tests/support/gradients.h"
#include "tests/support/named-data.h"
#include "tests/support/problems.h"

#include <math.h>

static double measure(const KsDense *layout, gsize i, gsize j) {
  const double *a = ks_dense_row(layout, i), *b = ks_dense_row(layout, j);
  return hypot(a[0] - b[0], a[1] - b[1]);
}

static void test_value_and_gradient(void) {
  enum { ROWS = 40 };
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){ROWS, 0, 5, 3, 1, 1});
  g_autoptr(KsInputKernel) input = ks_input_kernel_get_gaussian(context, problem->train, 2);
  g_autoptr(KsDense) layout = ks_test_normal(ROWS, 2, 1, 0);
  double pairs = ROWS * (ROWS - 1), total = 0, inner = 0, sum = 0, squares = 0, value;
  for (gsize i = 0; i < ROWS; i++)
    for (gsize j = 0; j < ROWS; j++) {
      double alike =
          ks_row_squared_distance(ks_problem_row(problem, i), ks_problem_row(problem, j));
      double near = (i != j) / (1 + pow(measure(layout, i, j), 2));
      alike = (i != j) * exp(-alike / 4);
      total += alike;
      inner += alike * near;
      sum += near;
      squares += near * near;
    }
  double expected = (inner / total - sum / pairs) / sqrt(squares + 0.7 * ROWS - sum * sum / pairs);
  KsAlignment alignment = {input, KS_OUTPUT_CAUCHY, 0.7, 0};
  g_autoptr(KsDense) gradient = ks_dense_new(ROWS, 2);
  g_assert_true(ks_alignment_evaluate(context, layout, &value, gradient, &alignment));
  g_assert_cmpfloat_with_epsilon(-value / expected, 1, 1e-4);
  ks_test_assert_gradient(ks_alignment_evaluate, &alignment, layout);
  alignment.output = KS_OUTPUT_GAUSSIAN;
  ks_test_assert_gradient(ks_alignment_evaluate, &alignment, layout);
  g_autoptr(KsInputKernel) walked = ks_input_kernel_get_walk(
      context, problem->train, (KsWalk){KS_METRIC_EUCLIDEAN, 5, 0.8, FALSE, NULL});
  alignment = (KsAlignment){walked, KS_OUTPUT_CAUCHY, 0.7, 0.4};
  ks_test_assert_gradient(ks_alignment_evaluate, &alignment, layout);
}

/* The mean distance within a class, over that between classes. */
static double measure_looseness(const KsProblem *problem) {
  g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, "ukdr");
  const gint32 *classes = problem->labels->classes;
  double sums[2] = {0}, counts[2] = {0};
  for (gsize i = 0; i < problem->train->rows; i++)
    for (gsize j = 0; j < i; j++) {
      sums[classes[i] == classes[j]] += measure(embedding->coordinates, i, j);
      counts[classes[i] == classes[j]]++;
    }
  return sums[1] / counts[1] / (sums[0] / counts[0]);
}

static void test_clusters_have_gaps_and_insides(void) {
  g_autoptr(KsProblem) three = ks_test_blobs((KsBlobs){600, 0, 10, 3, 4, 1});
  g_autoptr(KsProblem) few = ks_test_blobs((KsBlobs){48, 0, 10, 8, 4, 1});
  double blobs = measure_looseness(three), dots = measure_looseness(few);
  g_test_message("%.3f, %.3f", blobs, dots);
  g_assert_true(blobs > 0.08 && blobs < 0.4);
  g_assert_true(dots > 0.02 && dots < 0.4);
}

static KsScores score(const KsProblem *problem, const char *spec) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, spec);
  KsScores scores;
  g_assert_true(ks_score_embedding(context, embedding, &scores));
  return scores;
}

static void test_as_good_as_tsne(gconstpointer name) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare_named(name, 0);
  if (!prepared)
    return;
  KsScores ukdr = score(prepared->problem, "ukdr"), tsne = score(prepared->problem, "tsne");
  g_assert_cmpfloat(ukdr.errors.training, <=, tsne.errors.training + 0.007);
  g_assert_cmpfloat(ukdr.trustworthiness, >=, tsne.trustworthiness - 0.003);
}

static void test_no_row_is_stranded(gconstpointer method) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare_named("usps-9298", 0);
  if (!prepared)
    return;
  g_autoptr(KsEmbedding) embedding = ks_test_fit(prepared->problem, method);
  double furthest = 0, squares = 0;
  for (gsize row = 0; row < embedding->coordinates->rows; row++) {
    const double *at = ks_dense_row(embedding->coordinates, row);
    furthest = fmax(furthest, hypot(at[0], at[1]));
    squares += (at[0] * at[0] + at[1] * at[1]) / (double)embedding->coordinates->rows;
  }
  g_assert_cmpfloat(furthest, <, 2.5 * sqrt(squares));
}

static void test_placing_does_not_flatter(gconstpointer spec) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare_named("digits", 0.2);
  KsErrors errors = ks_test_fit_errors(prepared->problem, spec);
  g_assert_cmpfloat(errors.held_out, >=, errors.training - 0.05);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/alignment/value-and-gradient", test_value_and_gradient);
  g_test_add_func("/alignment/clusters", test_clusters_have_gaps_and_insides);
  g_test_add_data_func("/alignment/tsne/digits", "digits", test_as_good_as_tsne);
  g_test_add_data_func("/alignment/tsne/usps-500", "usps-500", test_as_good_as_tsne);
  g_test_add_data_func("/alignment/tsne/usps-2007", "usps-2007", test_as_good_as_tsne);
  g_test_add_data_func("/alignment/tsne/newsgroups-5", "newsgroups-5", test_as_good_as_tsne);
  g_test_add_data_func("/strays/tsne", "tsne", test_no_row_is_stranded);
  g_test_add_data_func("/strays/ukdr", "ukdr", test_no_row_is_stranded);
  g_test_add_data_func("/held-out/mvu", "mvu", test_placing_does_not_flatter);
  g_test_add_data_func("/held-out/rsf", "ukdr:map=rsf,features=16", test_placing_does_not_flatter);
  return g_test_run();
}
