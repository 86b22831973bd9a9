#include "engine/routines/algebra/narrow.h"
#include "engine/routines/layouts/strain.h"
#include "engine/routines/spectral/smooth-basis.h"
#include "engine/scores/neighbour-error.h"
#include "engine/scores/rank-correlation.h"
#include "tests/support/gradients.h"
#include "tests/support/named-data.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <math.h>

/* The size of the rank correlation between an axis and a column of `truth`. */
static double correlate(const KsDense *layout, gsize axis, const KsDense *truth, gsize column) {
  const float lift = 1000; /* Only values that are not negative can be ranked. */
  g_autofree float *a = g_new(float, layout->rows);
  g_autofree float *b = g_new(float, layout->rows);
  for (gsize i = 0; i < layout->rows; i++) {
    a[i] = lift + (float)ks_dense_row(layout, i)[axis];
    b[i] = lift + (float)ks_dense_row(truth, i)[column];
  }
  g_autoptr(KsContext) context = ks_context_new(NULL);
  double correlation;
  g_assert_true(ks_rank_correlation(context, a, b, layout->rows, &correlation));
  return fabs(correlation);
}

static void test_gradient(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){150, 0, 4, 3, 2, 1});
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsDense) root = ks_test_normal(5, 5, 3, 2);
  g_autoptr(KsDense) mix = ks_test_normal(5, 3, 0.3, 3);
  g_auto(KsStrain) strain = {
      .graph = ks_neighbour_graph_get(context, problem->train, KS_METRIC_EUCLIDEAN, 4),
      .unit = 1.3,
      .basis = ks_test_normal(150, 5, 0.6, 4),
      .reward = ks_narrow_inner(root, root),
  };
  for (int halves = 0; halves <= 2; halves++) {
    strain.rigidity = halves / 2.0;
    ks_test_assert_gradient(ks_strain_evaluate, &strain, mix);
  }
}

/* With UᵀLU = I and L⁺y in U's span, LUUᵀy = y. L is written out here. */
static void test_basis_spans_spread_labels(void) {
  const gsize rows = 24;
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){rows, 0, 4, 3, 1, 1});
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsNeighbourGraph) graph =
      ks_neighbour_graph_get(context, problem->train, KS_METRIC_EUCLIDEAN, 5);
  g_autoptr(KsDense) factor = ks_test_normal(rows, 2, 1, 2);
  ks_narrow_centre(factor);
  g_autoptr(KsDense) basis =
      ks_smooth_basis_new(context, graph->weights, 3, &(KsLabelKernel){.factor = factor});
  g_assert_cmpuint(basis->columns, ==, 5);
  g_autoptr(KsDense) laplacian = ks_test_to_dense(graph->weights);
  g_autoptr(KsDense) means = ks_narrow_means(laplacian);
  ks_narrow_scale(laplacian, -1);
  for (gsize i = 0; i < rows; i++)
    ks_dense_row(laplacian, i)[i] = means->values[i] * (double)rows;
  g_autoptr(KsDense) image = ks_narrow_product(laplacian, basis);
  g_autoptr(KsDense) along = ks_narrow_inner(basis, factor);
  g_autoptr(KsDense) restored = ks_narrow_product(image, along);
  g_assert_cmpfloat(ks_test_difference(restored, factor), <, 1e-4);
}

/* Points an equal step apart along most of a circle unfold to a line with that step. The ends are
 * left out, for every eigenvector levels off there. */
static void test_arc_straightens(void) {
  const gsize rows = 100;
  g_autoptr(KsMatrix) arc = ks_matrix_new(rows, 2);
  for (gsize i = 0; i < rows; i++) {
    arc->values[2 * i] = 7 * cosf(0.05F * (float)i);
    arc->values[2 * i + 1] = 7 * sinf(0.05F * (float)i);
  }
  g_autoptr(KsProblem) problem = ks_problem_new(arc, NULL, NULL, 0);
  g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, "mvu:neighbors=2,stretch=0.01,basis=30");
  const KsDense *line = embedding->coordinates;
  double length = fabs(ks_dense_row(line, 80)[0] - ks_dense_row(line, 20)[0]);
  g_assert_cmpfloat_with_epsilon(length, 60, 1);
}

static void test_swiss_roll(void) {
  g_autoptr(KsPrepared) roll = ks_test_prepare_named("swiss-roll", 0);
  g_autoptr(KsEmbedding) embedding = ks_test_fit(roll->problem, "mvu");
  g_autoptr(KsDense) points = ks_test_to_dense(roll->problem->train);
  KsDense positions = {points->rows, 1, roll->problem->labels->numbers};
  g_assert_cmpfloat(correlate(embedding->coordinates, 0, &positions, 0), >, 0.99);
  g_assert_cmpfloat(correlate(embedding->coordinates, 1, points, 1), >, 0.9);
}

static void test_digit_error(void) {
  g_autoptr(KsPrepared) data = ks_test_prepare_named("usps-2007", 0);
  if (!data)
    return;
  double error = ks_test_fit_errors(data->problem, "muhsic").training;
  g_assert_cmpfloat(error, <=, 0.33);
  g_assert_cmpfloat(error, <, ks_test_fit_errors(data->problem, "mvu").training);
  g_assert_cmpfloat(error, <, ks_test_fit_errors(data->problem, "mvu:rigidity=0").training);
}

static void test_text_error(void) {
  g_autoptr(KsPrepared) data = ks_test_prepare_named("newsgroups-5", 0);
  if (data)
    g_assert_cmpfloat(ks_test_fit_errors(data->problem, "muhsic").training, <=, 0.15);
}

static void test_no_supervision_is_mvu(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){90, 10, 5, 3, 2, 1});
  g_autoptr(KsEmbedding) plain = ks_test_fit(problem, "mvu");
  g_autoptr(KsEmbedding) coloured = ks_test_fit(problem, "muhsic:supervision=0,rigidity=1");
  g_assert_cmpfloat(ks_test_difference(coloured->coordinates, plain->coordinates), ==, 0);
}

static void test_units_do_not_matter(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){90, 0, 5, 3, 2, 1});
  g_autoptr(KsProblem) small = ks_test_blobs((KsBlobs){90, 0, 5, 3, 2, 1});
  for (gsize k = 0; k < small->train->rows * small->train->columns; k++)
    small->train->values[k] /= 4096;
  g_autoptr(KsEmbedding) expected = ks_test_fit(problem, "muhsic");
  g_autoptr(KsEmbedding) actual = ks_test_fit(small, "muhsic");
  g_assert_cmpfloat(ks_test_difference(actual->coordinates, expected->coordinates), <, 1e-6);
}

static void test_two_classes_are_not_a_line(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){200, 0, 5, 2, 2, 1});
  g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, "muhsic");
  g_assert_cmpfloat(ks_narrow_column_square(embedding->coordinates, 1), >,
                    0.01 * ks_narrow_column_square(embedding->coordinates, 0));
  g_assert_cmpstr(embedding->axis_names[1], ==, "Smoothest remaining 1");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/unfolding/gradient", test_gradient);
  g_test_add_func("/unfolding/basis", test_basis_spans_spread_labels);
  g_test_add_func("/unfolding/no-supervision", test_no_supervision_is_mvu);
  g_test_add_func("/unfolding/units", test_units_do_not_matter);
  g_test_add_func("/unfolding/swiss-roll", test_swiss_roll);
  g_test_add_func("/unfolding/error/usps-2007", test_digit_error);
  g_test_add_func("/unfolding/error/newsgroups-5", test_text_error);
  g_test_add_func("/unfolding/two-classes", test_two_classes_are_not_a_line);
  g_test_add_func("/unfolding/arc", test_arc_straightens);
  return g_test_run();
}
