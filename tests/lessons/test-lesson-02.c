#include "engine/scores/baselines.h"
#include "tests/lessons/claims.h"
#include "tests/lessons/pictures.h"

#include <math.h>

#define LESSON "02-kernels"

/* The columns are standardised, so 0.15 is about two standard errors of a class's mean. */
static void assert_shared_centre(const KsProblem *problem, gsize columns) {
  const KsMatrix *train = problem->train;
  g_assert_cmpuint(train->columns, ==, columns);
  for (gsize k = 0; k < train->columns; k++) {
    double sums[2] = {0, 0};
    for (gsize i = 0; i < train->rows; i++)
      sums[problem->labels->classes[i]] += train->values[i * train->columns + k];
    g_assert_cmpfloat(fmax(fabs(sums[0]), fabs(sums[1])) / ((double)train->rows / 2), <, 0.15);
  }
}

static double measure_worse_error(KsClaims *claims, gsize panel) {
  KsErrors errors = ks_claims_score(claims, panel).errors;
  return fmax(errors.training, errors.held_out);
}

/* A line that parted the classes would part their means too. */
static void test_shape(gconstpointer step) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, GPOINTER_TO_SIZE(step));
  assert_shared_centre(claims->prepared->problem, 2);
  ks_assert_about(claims, "the error is 0%", measure_worse_error(claims, 1), 0, 0);
}

static void test_linear(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 2);
  const KsProblem *problem = claims->prepared->problem;
  assert_shared_centre(problem, 2 + 3);
  ks_assert_about(claims, "about 33%", ks_claims_score(claims, 1).errors.training, 0.33, 0.025);
  ks_assert_about(claims, "50%", ks_score_guessing(problem).training, 0.5, 0.01);
}

static void test_gaussian(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 3);
  g_assert_true(ks_spec_is(&claims->panels[1], "kernel", "gaussian"));
  ks_assert_about(claims, "under 2%", measure_worse_error(claims, 2), 0, 0.02);
  ks_spec_set(&claims->panels[1], "dims", 1);
  ks_assert_about(claims, "first axis alone", measure_worse_error(claims, 2), 0, 0.02);
}

static void test_polynomial(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 4);
  const KsProblem *problem = claims->prepared->problem;
  for (gsize i = 0; i < problem->train->rows; i++) {
    const float *row = problem->train->values + i * problem->train->columns;
    g_assert_cmpint(row[0] * row[1] < 0, ==, problem->labels->classes[i]);
  }
  ks_assert_about(claims, "under 3%", measure_worse_error(claims, 2), 0, 0.03);
  ks_claims_try(claims, 1);
  ks_assert_about(claims, "SPCA’s picture",
                  ks_picture_measure_disparity(ks_claims_fit(claims, 1), ks_claims_fit(claims, 2)),
                  0, 1e-4);
}

static void test_rings(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 6);
  assert_shared_centre(claims->prepared->problem, 2 + 3);
  ks_assert_about(claims, "about 44%", ks_claims_score(claims, 1).errors.training, 0.44, 0.025);
  ks_assert_about(claims, "about 17%", ks_claims_score(claims, 2).errors.training, 0.17, 0.025);
  ks_assert_about(claims, "under 2%", measure_worse_error(claims, 3), 0, 0.02);
}

static void test_wide(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 7);
  ks_claims_try(claims, 2);
  ks_assert_about(claims, "about 25%", ks_claims_score(claims, 2).errors.training, 0.25, 0.025);
  ks_claims_try(claims, 5);
  ks_assert_about(claims, "as bad as SPCA’s", ks_claims_score(claims, 2).errors.training,
                  ks_claims_score(claims, 1).errors.training, 0.05);
  ks_claims_try(claims, 50);
  ks_assert_about(claims, "turns back into SPCA",
                  ks_picture_measure_disparity(ks_claims_fit(claims, 1), ks_claims_fit(claims, 2)),
                  0, 0.01);
}

static void test_level_curves(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 8);
  const KsProblem *problem = claims->prepared->problem;
  g_autoptr(KsDense) radii = ks_dense_new(problem->train->rows, 1);
  for (gsize i = 0; i < radii->rows; i++)
    radii->values[i] =
        hypot(ks_problem_row(problem, i).values[0], ks_problem_row(problem, i).values[1]);
  ks_assert_about(claims, "measures the distance from the centre",
                  ks_picture_correlate(ks_claims_fit(claims, 2)->coordinates, 0, radii, 0), 1,
                  0.03);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/" LESSON "/square", GSIZE_TO_POINTER(1), test_shape);
  g_test_add_data_func("/" LESSON "/ring-in-ring", GSIZE_TO_POINTER(5), test_shape);
  g_test_add_func("/" LESSON "/linear", test_linear);
  g_test_add_func("/" LESSON "/gaussian", test_gaussian);
  g_test_add_func("/" LESSON "/polynomial", test_polynomial);
  g_test_add_func("/" LESSON "/rings", test_rings);
  g_test_add_func("/" LESSON "/wide", test_wide);
  g_test_add_func("/" LESSON "/level-curves", test_level_curves);
  return g_test_run();
}
