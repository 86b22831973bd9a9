#include "engine/core/simd.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/layouts/dependence.h"
#include "engine/routines/layouts/mapped-layout.h"
#include "engine/routines/layouts/ridge-map.h"
#include "tests/support/gradients.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <lapacke.h>
#include <math.h>

static const KsWalk walk = {KS_METRIC_EUCLIDEAN, 4, 0.5, FALSE, NULL};

static gboolean rosenbrock(KsContext *context, const KsDense *point, double *value,
                           KsDense *gradient, gpointer data) {
  double x = point->values[0], bend = point->values[1] - x * x;
  *value = (1 - x) * (1 - x) + 100 * bend * bend;
  gradient->values[0] = 2 * (x - 1) - 400 * x * bend;
  gradient->values[1] = 200 * bend;
  return TRUE;
}

static void test_optimiser(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsOptimiser) optimiser =
      ks_optimiser_new(&(KsDense){1, 2, (double[]){-1.2, 1}}, rosenbrock, NULL);
  for (int steps = 0; ks_optimiser_step(context, optimiser) == KS_STEP_MORE; steps++)
    g_assert_cmpint(steps, <, 100);
  for (gsize k = 0; k < 2; k++)
    g_assert_cmpfloat_with_epsilon(ks_optimiser_get_point(optimiser)->values[k], 1, 1e-6);
}

static double similarity(KsOutputKernel kernel, const KsDense *layout, gsize i, gsize j) {
  double squared = 0;
  for (gsize axis = 0; axis < layout->columns; axis++)
    squared += pow(ks_dense_row(layout, i)[axis] - ks_dense_row(layout, j)[axis], 2);
  return kernel == KS_OUTPUT_CAUCHY ? 1 / (1 + squared) : exp(-squared);
}

/* HKH, straight from its definition. */
static KsDense *centre_densely(const KsMatrix *kernel) {
  g_autoptr(KsDense) padded = ks_test_to_dense(kernel);
  KsDense *centred = ks_narrow_columns(padded, 0, kernel->rows);
  ks_narrow_centre(centred);
  for (gsize i = 0; i < centred->rows; i++)
    ks_narrow_centre(&(KsDense){centred->rows, 1, ks_dense_row(centred, i)});
  return centred;
}

static void assert_dense_form(KsContext *context, KsDependence dependence, gsize dims) {
  g_autoptr(KsDense) centred = centre_densely(dependence.input->values);
  g_autoptr(KsDense) layout = ks_test_normal(centred->rows, dims, 0.7, dims);
  g_autoptr(KsDense) expected = ks_dense_new(centred->rows, dims);
  double trace = 0;
  for (gsize i = 0; i < centred->rows; i++)
    for (gsize j = 0; j < centred->rows; j++) {
      double similar = similarity(dependence.output, layout, i, j);
      double term = ks_dense_row(centred, i)[j] * similar;
      trace += term;
      for (gsize axis = 0; axis < dims; axis++)
        ks_dense_row(expected, i)[axis] +=
            4 * term * (dependence.output == KS_OUTPUT_CAUCHY ? similar : 1) *
            (ks_dense_row(layout, i)[axis] - ks_dense_row(layout, j)[axis]);
    }
  KsSimdLevel best = ks_simd_get_level();
  for (KsSimdLevel level = KS_SIMD_PORTABLE; level <= best; level++) {
    g_assert_true(ks_simd_set_level(level));
    g_autoptr(KsDense) gradient = ks_dense_new(centred->rows, dims);
    double value;
    g_assert_true(ks_dependence_evaluate(context, layout, &value, gradient, &dependence));
    g_assert_cmpfloat_with_epsilon(-value, trace, 1e-4 * trace);
    g_assert_cmpfloat(ks_test_difference(gradient, expected), <, 1e-4);
  }
}

static void test_dense_form_at_each_level(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){531, 0, 5, 3, 1, 1});
  g_autoptr(KsInputKernel) walked = ks_input_kernel_get_walk(context, problem->train, walk);
  g_autoptr(KsInputKernel) gaussian = ks_input_kernel_get_gaussian(context, problem->train, 2);
  double squared =
      ks_row_squared_distance(ks_matrix_row(problem->train, 3), ks_matrix_row(problem->train, 6));
  g_assert_cmpfloat_with_epsilon(ks_matrix_row(gaussian->values, 3).values[6], exp(-squared / 4),
                                 1e-6);
  for (gsize dims = 1; dims <= 4; dims++)
    for (KsOutputKernel output = KS_OUTPUT_CAUCHY; output <= KS_OUTPUT_GAUSSIAN; output++) {
      assert_dense_form(context, (KsDependence){walked, output, 0}, dims);
      assert_dense_form(context, (KsDependence){gaussian, output, 0}, dims);
    }
}

static void test_row_sums(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsDense) layout = ks_test_normal(300, 2, 1, 0);
  g_autoptr(KsDense) gradient = ks_dense_new(300, 2);
  double weights[300] = {0}, sums[300], value = 0;
  KsRepulsion repulsion = {KS_OUTPUT_GAUSSIAN, weights, NULL};
  g_assert_true(ks_repel(context, repulsion, layout, &value, gradient, sums));
  for (gsize i = 0; i < 300; i++) {
    double expected = 0;
    for (gsize j = 0; j < 300; j++)
      expected += i == j ? 0 : similarity(KS_OUTPUT_GAUSSIAN, layout, i, j);
    g_assert_cmpfloat_with_epsilon(sums[i], expected, 1e-5 * expected);
  }
}

static void test_gradients(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){30, 0, 6, 3, 1, 2});
  const KsMatrix *train = problem->train;
  g_autoptr(KsInputKernel) walked = ks_input_kernel_get_walk(context, train, walk);
  g_autoptr(KsInputKernel) gaussian = ks_input_kernel_get_gaussian(context, train, 3);
  g_autoptr(KsProjections) projections = ks_projections_get(context, train, 100, FALSE, 0);
  for (guint trial = 0; trial < 3 * 16; trial++) {
    double sparsity;
    KsDependence dependence = {trial & 1 ? walked : gaussian, trial >> 1 & 1, 0};
    g_auto(KsMappedLayout) layout = {
        .map = trial < 16   ? ks_feature_map_new_rbf(context, train, walk)
               : trial < 32 ? ks_feature_map_new_linear(context, train)
                            : ks_feature_map_get_random(context, projections, 1, &sparsity),
        .whiten = (trial & 4) != 0,
        .spread = 0.8,
        .objective = ks_dependence_evaluate,
        .objective_data = &dependence,
    };
    g_autoptr(KsDense) point = ks_test_normal(layout.map->inputs, trial & 8 ? 3 : 2, 1, trial);
    ks_test_assert_gradient(ks_mapped_layout_evaluate, &layout, point);
  }
}

/* Asserts that AᵀA is a multiple of I, and returns it. */
static double assert_orthogonal(const KsDense *dense) {
  g_autoptr(KsDense) square = ks_narrow_inner(dense, dense);
  g_assert_cmpfloat_with_epsilon(square->values[1] / square->values[0], 0, 1e-3);
  g_assert_cmpfloat_with_epsilon(square->values[3] / square->values[0], 1, 1e-3);
  return square->values[0];
}

/* The centred features in full, and the ridge regression B of `targets` on them. */
static KsDense *regress(const KsProjections *projections, const KsDense *targets,
                        KsDense **features) {
  KsDense *bits = *features = ks_test_to_dense(projections->values);
  for (gsize k = 0; k < bits->rows * bits->columns; k++)
    bits->values[k] = bits->values[k] > 1;
  ks_narrow_centre(bits);
  g_autoptr(KsDense) square = ks_narrow_inner(bits, bits);
  double trace = 0;
  for (gsize k = 0; k < square->rows; k++)
    trace += ks_dense_row(square, k)[k];
  for (gsize k = 0; k < square->rows; k++)
    ks_dense_row(square, k)[k] += KS_RANDOM_RIDGE * trace / (double)bits->rows;
  KsDense *weights = ks_narrow_inner(bits, targets);
  int size = (int)square->rows;
  g_assert_cmpint(
      LAPACKE_dposv(LAPACK_ROW_MAJOR, 'U', size, 2, square->values, size, weights->values, 2), ==,
      0);
  return weights;
}

static void assert_layout_is_features_times_weights(gsize count, gboolean whiten) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){290, 0, 10, 3, 1, 4});
  g_autoptr(KsProjections) projections =
      ks_projections_get(context, problem->train, count, FALSE, 0);
  double sparsity;
  g_auto(KsMappedLayout) layout = {
      .map = ks_feature_map_get_random(context, projections, 1, &sparsity),
      .whiten = whiten,
      .spread = 2,
  };
  g_autoptr(KsDense) point = ks_test_normal(290, 2, 1, 0);
  g_assert_true(ks_mapped_layout_update(context, &layout, point));
  g_autoptr(KsDense) features = NULL;
  g_autoptr(KsDense) weights = regress(projections, layout.parameters, &features);
  g_autoptr(KsDense) expected = ks_narrow_product(features, weights);
  g_assert_cmpfloat(ks_test_difference(layout.coordinates, expected), <, 1e-3);
  if (whiten)
    g_assert_cmpfloat_with_epsilon(assert_orthogonal(layout.coordinates), 290 * 4, 0.01);
  else
    assert_orthogonal(weights);
}

static void test_random_features_at_each_level(void) {
  KsSimdLevel best = ks_simd_get_level();
  for (KsSimdLevel level = KS_SIMD_PORTABLE; level <= best; level++) {
    g_assert_true(ks_simd_set_level(level));
    for (guint trial = 0; trial < 4; trial++)
      assert_layout_is_features_times_weights(trial < 2 ? 37 : 601, trial % 2 == 0);
  }
}

static void test_sparse_projections(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){40, 0, 10, 3, 1, 4});
  g_autoptr(KsMatrix) sparse = ks_test_sparse_copy(problem->train);
  g_autoptr(KsProjections) first = ks_projections_get(context, problem->train, 3000, FALSE, 0);
  g_autoptr(KsProjections) second = ks_projections_get(context, sparse, 3000, FALSE, 0);
  g_autoptr(KsDense) expected = ks_test_to_dense(first->values);
  g_autoptr(KsDense) actual = ks_test_to_dense(second->values);
  g_assert_cmpfloat(ks_test_difference(actual, expected), <, 1e-5);
  double variance = ks_row_squared_norm(ks_matrix_row(first->values, 0)) / 3000;
  g_assert_cmpfloat_with_epsilon(variance / ks_row_squared_norm(ks_matrix_row(sparse, 0)), 1, 0.1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/dependence/optimiser", test_optimiser);
  g_test_add_func("/dependence/dense-form-at-each-level", test_dense_form_at_each_level);
  g_test_add_func("/dependence/row-sums", test_row_sums);
  g_test_add_func("/dependence/gradients", test_gradients);
  g_test_add_func("/dependence/random-features-at-each-level", test_random_features_at_each_level);
  g_test_add_func("/dependence/sparse-projections", test_sparse_projections);
  return g_test_run();
}
