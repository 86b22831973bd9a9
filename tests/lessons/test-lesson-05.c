#include "engine/scores/baselines.h"
#include "engine/theory/bound.h"
#include "tests/lessons/claims.h"

#include <math.h>

enum { BY_SIZE, BY_DIMENSION };
enum { SPCA, KSPCA };
enum { TRAINING, HELD_OUT };
#define DIMENSIONS 3

static const KsSeries *get_series(const KsFindings *findings, gsize chart, guint index) {
  return &g_array_index(findings->charts[chart]->series, KsSeries, index);
}

static double get_last(const KsFindings *findings, gsize chart, guint index) {
  const KsSeries *series = get_series(findings, chart, index);
  return series->y[series->count - 1];
}

static double measure_slope(const KsSeries *series) {
  gsize last = series->count - 1;
  return log(series->y[last] / series->y[0]) / log(series->x[last] / series->x[0]);
}

static void test_gap_closes(void) {
  g_autoptr(KsClaims) claims = ks_claims_open("05-bound", 1);
  g_autoptr(KsFindings) usual = ks_claims_run_experiment(claims);
  ks_claims_try(claims, 0.01);
  g_autoptr(KsFindings) surer = ks_claims_run_experiment(claims);
  ks_assert_about(claims, "dashed −½", measure_slope(get_series(usual, BY_SIZE, DIMENSIONS)), -0.5,
                  1e-9);
  for (guint d = 0; d < DIMENSIONS; d++) {
    const KsSeries *curve = get_series(usual, BY_SIZE, d);
    ks_assert_about(claims, "about −1", measure_slope(curve), -1, 0.1);
    for (gsize m = 0; m < curve->count; m++)
      g_assert_cmpfloat(get_series(surer, BY_SIZE, d)->y[m], >, curve->y[m]);
  }
}

static void test_length_counts(void) {
  g_autoptr(KsClaims) claims = ks_claims_open("05-bound", 2);
  g_autoptr(KsFindings) bounded = ks_claims_run_experiment(claims);
  const KsSeries *sphere = get_series(bounded, BY_DIMENSION, KS_NOISE_SPHERE);
  const KsSeries *normal = get_series(bounded, BY_DIMENSION, KS_NOISE_NORMAL);
  for (gsize i = 0; i < sphere->count; i++) {
    ks_assert_about(claims, "near or under 1%", sphere->y[i] / KS_BOUND_BEST, 0.006, 0.006);
    if (normal->x[i] >= 2000)
      ks_assert_about(claims, "passes 90% by d = 2000", normal->y[i] / KS_BOUND_BEST, 0.95, 0.05);
  }
  ks_claims_try(claims, KS_NOISE_NORMAL);
  g_autoptr(KsFindings) unbounded = ks_claims_run_experiment(claims);
  g_assert_cmpfloat(get_last(bounded, BY_SIZE, DIMENSIONS - 1), <, get_last(bounded, BY_SIZE, 0));
  g_assert_cmpfloat(get_last(unbounded, BY_SIZE, DIMENSIONS - 1), >,
                    10 * get_last(unbounded, BY_SIZE, 0));
}

static void test_real_rows(void) {
  g_autoptr(KsClaims) claims = ks_claims_open("05-bound", 3);
  g_autoptr(KsFindings) findings = ks_claims_run_experiment(claims);
  for (gsize method = SPCA; method <= KSPCA; method++) {
    const KsSeries *training = get_series(findings, method, TRAINING);
    g_assert_cmpfloat(training->x[0], ==, 10);
    g_assert_cmpfloat(training->x[training->count - 1], ==, claims->prepared->problem->train->rows);
    g_assert_cmpfloat(training->y[0], >, 3 * get_series(findings, method, HELD_OUT)->y[0]);
    ks_assert_about(claims, "within about 10%",
                    get_last(findings, method, HELD_OUT) / get_last(findings, method, TRAINING), 1,
                    0.11);
  }
  ks_claims_try(claims, 0.1);
  g_autoptr(KsFindings) narrow = ks_claims_run_experiment(claims);
  ks_assert_about(claims, "almost zero",
                  get_last(narrow, KSPCA, HELD_OUT) / get_last(narrow, KSPCA, TRAINING), 0, 0.01);
}

static void test_no_promise(void) {
  g_autoptr(KsClaims) claims = ks_claims_open("05-bound", 4);
  g_autoptr(KsFindings) findings = ks_claims_run_experiment(claims);
  double training = get_last(findings, KSPCA, TRAINING);
  /* The training objective is the sample's greatest, and so overestimates the best. */
  ks_assert_about(claims, "near zero", training, 0, 0.001);
  ks_assert_about(claims, "less than 0.001 apart", training - get_last(findings, KSPCA, HELD_OUT),
                  0, 0.001);
}

static void test_useless_picture(void) {
  g_autoptr(KsClaims) claims = ks_claims_open("05-bound", 5);
  KsScores scores = ks_claims_score(claims, 2);
  ks_assert_about(claims, "about 0%", scores.errors.training, 0, 0.02);
  ks_assert_about(claims, "about 90%", scores.errors.held_out, 0.9, 0.04);
  KsBaselines baselines;
  g_assert_true(ks_score_baselines(claims->context, claims->prepared->problem, &baselines));
  ks_assert_about(claims, "no better than guessing", scores.errors.held_out,
                  baselines.guessing.held_out, 0.04);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lessons/05/gap-closes", test_gap_closes);
  g_test_add_func("/lessons/05/length-counts", test_length_counts);
  g_test_add_func("/lessons/05/real-rows", test_real_rows);
  g_test_add_func("/lessons/05/no-promise", test_no_promise);
  g_test_add_func("/lessons/05/useless-picture", test_useless_picture);
  return g_test_run();
}
