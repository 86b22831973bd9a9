#include "engine/routines/algebra/narrow.h"
#include "engine/routines/layouts/dependence-fit.h"
#include "engine/routines/layouts/ridge-map.h"
#include "engine/scores/neighbour-error.h"
#include "tests/support/gradients.h"
#include "tests/support/named-data.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <lapacke.h>
#include <math.h>

/* A kernel between the rows of `a` and of `b`, straight from its definition. */
static KsDense *write_kernel(KsOutputKernel kind, double sigma, const KsDense *a,
                             const KsDense *b) {
  KsDense *kernel = ks_dense_new(a->rows, b->rows);
  for (gsize i = 0; i < a->rows; i++)
    for (gsize j = 0; j < b->rows; j++) {
      double square = 0;
      for (gsize k = 0; k < a->columns; k++)
        square += pow((ks_dense_row(a, i)[k] - ks_dense_row(b, j)[k]) / sigma, 2);
      ks_dense_row(kernel, i)[j] = kind == KS_OUTPUT_CAUCHY ? 1 / (1 + square) : exp(-square);
    }
  return kernel;
}

/* (A + ridge · I)⁻¹B. */
static KsDense *solve(const KsDense *square, double ridge, const KsDense *right) {
  g_autoptr(KsDense) system = ks_dense_copy(square);
  KsDense *solution = ks_dense_copy(right);
  int size = (int)square->rows, count = (int)right->columns;
  for (int i = 0; i < size; i++)
    ks_dense_row(system, i)[i] += ridge;
  g_assert_cmpint(LAPACKE_dposv(LAPACK_ROW_MAJOR, 'U', size, count, system->values, size,
                                solution->values, count),
                  ==, 0);
  return solution;
}

static double trace_of(const KsDense *square) {
  double trace = 0;
  for (gsize i = 0; i < square->rows; i++)
    trace += ks_dense_row(square, i)[i];
  return trace;
}

/* A sparse kernel, a dense one and one with a factor. */
static KsInputKernel *make_kernel(KsContext *context, gsize rows, guint kind) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){rows, 0, 5, 3, 1, 1});
  if (kind == 0)
    return ks_input_kernel_get_walk(context, problem->train,
                                    (KsWalk){KS_METRIC_EUCLIDEAN, 4, 0.5, FALSE, NULL});
  if (kind == 1)
    return ks_input_kernel_get_gaussian(context, problem->train, 2);
  g_autoptr(KsDense) factor = ks_test_normal(rows, 3, 1, 9);
  ks_narrow_centre(factor);
  return ks_input_kernel_new_factored(context, factor);
}

static void test_conditional_dense_form(void) {
  const gsize rows = 203;
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsDense) layout = ks_test_normal(rows, 2, 1, 0);
  for (guint trial = 0; trial < 3 * 4; trial++) {
    g_autoptr(KsInputKernel) input = make_kernel(context, rows, trial / 4);
    KsDependence dependence = {input, trial & 1, trial & 2 ? 1e-4 : 1};
    g_autoptr(KsDense) padded = ks_test_to_dense(input->values);
    g_autoptr(KsDense) target = ks_narrow_columns(padded, 0, rows);
    g_autoptr(KsDense) output = write_kernel(dependence.output, 1, layout, layout);
    ks_test_centre_both_ways(target);
    ks_test_centre_both_ways(output);
    g_autoptr(KsDense) expected = solve(output, (double)rows * dependence.epsilon, target);
    g_autoptr(KsDense) gradient = ks_dense_new(rows, 2);
    double value;
    g_assert_true(ks_conditional_evaluate(context, layout, &value, gradient, &dependence));
    g_assert_cmpfloat_with_epsilon(value / trace_of(expected), 1, 1e-5);
  }
}

static void test_gradients(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){30, 0, 6, 3, 1, 2});
  for (guint trial = 0; trial < 3 * 8; trial++) {
    g_autoptr(KsInputKernel) input = make_kernel(context, 30, trial / 8);
    KsDependence dependence = {input, trial & 1, 0.01};
    g_auto(KsMappedLayout) layout = {
        .map = ks_feature_map_get_gaussian(context, problem->train, 3, 0.3),
        .whiten = (trial & 2) != 0,
        .spread = 0.8,
        .objective = trial & 4 ? ks_conditional_evaluate : ks_dependence_evaluate,
        .objective_data = &dependence,
    };
    g_autoptr(KsDense) point = ks_test_normal(30, 2 + trial % 2, 1, trial);
    ks_test_assert_gradient(layout.objective, &dependence, point);
    ks_test_assert_gradient(ks_mapped_layout_evaluate, &layout, point);
  }
}

static void test_gaussian_map_is_ridge_regression(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){300, 20, 6, 3, 1, 2});
  g_autoptr(KsDense) train = ks_test_to_dense(problem->train);
  g_autoptr(KsDense) test = ks_test_to_dense(problem->test);
  g_autoptr(KsDense) targets = ks_test_normal(300, 2, 1, 0);
  g_autoptr(KsDense) kernel = write_kernel(KS_OUTPUT_GAUSSIAN, 3, train, train);
  g_autoptr(KsDense) across = write_kernel(KS_OUTPUT_GAUSSIAN, 3, test, train);
  g_autoptr(KsDense) means = ks_narrow_means(kernel);
  ks_narrow_subtract(across, means);
  ks_test_centre_both_ways(kernel);
  g_autoptr(KsDense) weights = solve(kernel, 0.3 * trace_of(kernel) / 300, targets);
  ks_narrow_centre(weights);
  g_autoptr(KsDense) expected_layout = ks_narrow_product(kernel, weights);
  g_autoptr(KsDense) expected_places = ks_narrow_product(across, weights);

  g_autoptr(KsFeatureMap) map = ks_feature_map_get_gaussian(context, problem->train, 3, 0.3);
  g_autoptr(KsDense) layout = map->forward(context, map, targets);
  g_autoptr(KsModel) model = map->make_model(context, map, targets);
  g_autoptr(KsDense) places = ks_dense_new(problem->test->rows, targets->columns);
  g_assert_true(ks_model_place(context, model, problem->test, places));
  g_assert_cmpfloat(ks_test_difference(layout, expected_layout), <, 1e-3);
  g_assert_cmpfloat(ks_test_difference(places, expected_places), <, 1e-3);
}

static void test_every_combination_separates_blobs(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){90, 30, 10, 3, 3, 1});
  for (guint trial = 0; trial < 16; trial++) {
    g_autofree char *spec =
        g_strdup_printf("kdr:map=%s,objective=%s,output-kernel=%s,whiten=%s",
                        trial & 1 ? "gaussian" : "linear", trial & 2 ? "hsic" : "conditional",
                        trial & 4 ? "cauchy" : "gaussian", trial & 8 ? "yes" : "no");
    KsErrors errors = ks_test_fit_errors(problem, spec);
    if (errors.training > 0.05 || errors.held_out > 0.1)
      g_test_fail_printf("%s: errors of %g and %g", spec, errors.training, errors.held_out);
  }
}

/* The target is a function of two features, of eight with equal variance. */
static void test_numeric_target(void) {
  g_autoptr(KsProblem) blobs = ks_test_blobs((KsBlobs){400, 100, 8, 1, 0, 1});
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_NUMBER, 500, 0);
  for (gsize i = 0; i < 500; i++) {
    const float *row = ks_problem_row(blobs, i).values;
    labels->numbers[i] = tanh(2.0 * row[0] + row[1]);
  }
  g_autoptr(KsProblem) problem = ks_problem_new(blobs->train, blobs->test, labels, 0);
  double unsupervised = ks_test_fit_errors(problem, "pca").held_out;
  g_assert_cmpfloat(ks_test_fit_errors(problem, "kdr").held_out, <, unsupervised / 2);
  g_assert_cmpfloat(ks_test_fit_errors(problem, "kdr:map=linear,objective=conditional").held_out, <,
                    unsupervised / 2);
}

static void test_preview_follows_bandwidth(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){200, 100, 10, 4, 1, 3});
  g_autoptr(KsEmbedding) previous = ks_test_fit(problem, "kdr");
  double changes[2];
  for (int narrow = 0; narrow < 2; narrow++) {
    g_autoptr(KsContext) context = ks_context_new(NULL);
    KsSpec spec = ks_test_spec(narrow ? "kdr:bandwidth=0.2" : "kdr");
    g_autoptr(KsFit) fit = ks_fit_start(context, problem, &spec, previous);
    while (!fit->finished)
      g_assert_true(ks_fit_step(fit));
    g_assert_cmpuint(fit->steps, <, previous->steps / 2);
    g_autoptr(KsEmbedding) preview = ks_fit_take_embedding(fit);
    changes[narrow] = ks_test_difference(preview->coordinates, previous->coordinates);
  }
  g_assert_cmpfloat(changes[1], >, 2 * changes[0]);
}

static void test_usps_target(void) {
  for (guint64 seed = 0; seed < 3; seed++) {
    g_autofree char *source = g_strdup("usps-2007");
    g_autoptr(KsPrepared) prepared =
        ks_test_prepare(&(KsDataOptions){.source = source, .holdout = 0.25, .seed = seed});
    if (!prepared)
      return;
    g_assert_cmpfloat(ks_test_fit_errors(prepared->problem, "kdr:variant=paper").held_out, <=,
                      0.16);
    g_assert_cmpfloat(ks_test_fit_errors(prepared->problem, "kdr").held_out, <=, 0.2);
    g_assert_cmpfloat(ks_test_fit_errors(prepared->problem, "ukdr").held_out, <=, 0.13);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/kdr/conditional-dense-form", test_conditional_dense_form);
  g_test_add_func("/kdr/gradients", test_gradients);
  g_test_add_func("/kdr/gaussian-map", test_gaussian_map_is_ridge_regression);
  g_test_add_func("/kdr/combinations", test_every_combination_separates_blobs);
  g_test_add_func("/kdr/numeric-target", test_numeric_target);
  g_test_add_func("/kdr/preview", test_preview_follows_bandwidth);
  g_test_add_func("/kdr/held-out-error/usps-2007", test_usps_target);
  return g_test_run();
}
