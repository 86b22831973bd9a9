#include "engine/theory/correlation.h"
#include "tests/lessons/claims.h"
#include "ui/study/experiments/hsic.h"

#include <math.h>
#include <string.h>

#define LESSON "04-dependence"

static void ignore(const KsFindings *findings, gpointer data) {}

static KsHsicTest *run_test(KsClaims *claims) {
  gboolean embedded = ks_experiment_hsic.uses_embedding(&claims->experiment);
  KsHsicTest *test = ks_hsic_trial_run(
      &(KsTrial){claims->context, claims->experiment, claims->prepared->split->options.seed,
                 claims->prepared, embedded ? ks_claims_fit(claims, 1) : NULL, ignore, NULL});
  g_assert_no_error(claims->context->error);
  return test;
}

static double find_p_value(KsClaims *claims) {
  g_autoptr(KsHsicTest) test = run_test(claims);
  return ks_hsic_test_get_p_value(test);
}

static gboolean reads(KsClaims *claims, const char *phrase) {
  g_autoptr(KsFindings) findings = ks_claims_run_experiment(claims);
  return strstr(findings->reading, phrase) != NULL;
}

/* The root-mean-square distance of the labels from x². */
static double miss_parabola(const KsClaims *claims) {
  const KsProblem *problem = claims->prepared->problem;
  double sum = 0;
  for (gsize i = 0; i < problem->train->rows; i++)
    sum += pow(problem->labels->numbers[i] - pow(ks_problem_row(problem, i).values[0], 2), 2);
  return sqrt(sum / (double)problem->train->rows);
}

static void test_lines(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 1);
  ks_assert_about(claims, "x² plus a little noise", miss_parabola(claims), 0.05, 0.01);
  g_autoptr(KsCorrelation) found = ks_correlation_new(claims->context, claims->prepared->problem);
  g_assert_cmpuint(found->column, ==, 0);
  ks_assert_about(claims, "close to zero", found->pearson, 0, 0.1);
  g_assert_cmpfloat(find_p_value(claims), >, 0.1);
  g_assert_true(reads(claims, "No dependence found"));
}

static void test_curve(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 2);
  g_autoptr(KsHsicTest) test = run_test(claims);
  ks_assert_about(claims, "1 in 500", ks_hsic_test_get_p_value(test), 0.002, 1e-12);
  for (guint i = 0; i < test->shuffled->len; i++)
    g_assert_cmpfloat(g_array_index(test->shuffled, double, i), <, test->observed / 3);
  static const double bandwidths[] = {0.05, 0.2, 2, 5};
  for (gsize i = 0; i < G_N_ELEMENTS(bandwidths); i++) {
    ks_claims_try(claims, bandwidths[i]);
    g_autoptr(KsHsicTest) other = run_test(claims);
    g_assert_cmpfloat(fabs(other->observed / test->observed - 1), >, 0.1);
    ks_assert_about(claims, "from 0.05 to 5", ks_hsic_test_get_p_value(other), 0, 0.05);
  }
}

static void test_chance(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 3);
  g_autoptr(KsHsicTest) test = run_test(claims);
  g_assert_cmpfloat(miss_parabola(claims), >, 0.3);
  g_assert_cmpfloat(test->observed, >, 0);
  ks_assert_about(claims, "one of the crowd", ks_hsic_test_get_p_value(test), 0.5, 0.4);

  /* Fresh shuffles are independent labels: each is tested against the step's own. */
  g_autoptr(KsHsicTest) more = run_test(claims);
  while (more->shuffled->len < test->shuffled->len + 1000)
    g_assert_true(ks_hsic_test_step(claims->context, more));
  double alarms = 0;
  for (guint i = test->shuffled->len; i < more->shuffled->len; i++) {
    test->observed = g_array_index(more->shuffled, double, i);
    alarms += ks_hsic_test_get_p_value(test) <= 0.05;
  }
  ks_assert_about(claims, "about one test in twenty", alarms / 1000, 0.05, 0.025);

  ks_claims_try(claims, 0);
  g_assert_cmpfloat(miss_parabola(claims), <, 0.06);
  g_assert_cmpfloat(find_p_value(claims), <, 0.01);
}

static void test_circular(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 4);
  g_assert_true(claims->prepared->split->options.shuffle_labels);
  g_assert_true(reads(claims, " 0 of 499 shuffles"));
  g_assert_true(reads(claims, "Circular"));
  ks_spec_set(&claims->panels[0], "supervision", 0);
  g_assert_false(reads(claims, "Circular"));
  claims->panels[0] = claims->step->view->panels[0].spec;
  ks_claims_try(claims, 2);
  g_assert_true(ks_spec_is(&claims->experiment, "of", "held-out"));
  g_assert_cmpfloat(find_p_value(claims), >, 0.1);
  g_assert_true(reads(claims, "No dependence found"));
}

static const KsSeries *get_errors(const KsFindings *findings) {
  return &g_array_index(findings->charts[1]->series, KsSeries, 0);
}

static void test_convergence(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 5);
  g_autoptr(KsFindings) findings = ks_claims_run_experiment(claims);
  ks_claims_try(claims, 0.01);
  g_autoptr(KsFindings) stricter = ks_claims_run_experiment(claims);
  const KsSeries *errors = get_errors(findings);
  const KsSeries *medians = &g_array_index(findings->charts[0]->series, KsSeries, 0);
  gsize last = errors->count - 1, hundred = 3;
  g_assert_cmpfloat(medians->y[0], >, 1.3 * medians->y[last]);
  for (gsize i = 0; i <= last; i++) {
    g_assert_cmpfloat(get_errors(stricter)->y[i], >, errors->y[i]);
    g_assert_cmpfloat(errors->y[i], <=, errors->y[0] * sqrt(errors->x[0] / errors->x[i]));
  }
  g_assert_cmpfloat(errors->x[hundred], ==, 100);
  ks_assert_about(claims, "beside the slope −½",
                  log(errors->y[last] / errors->y[hundred]) / log(errors->x[last] / 100), -0.5,
                  0.07);
  g_test_message("%s", findings->reading);
}

/* The product's sum, as a share of its cells' sizes. */
static double measure_agreement(KsClaims *claims) {
  g_autoptr(KsFindings) findings = ks_claims_run_experiment(claims);
  const KsDense *product = findings->charts[2]->heat;
  double sum = 0, size = 0;
  for (gsize k = 0; k < product->rows * product->columns; k++) {
    sum += product->values[k];
    size += fabs(product->values[k]);
  }
  return sum / size;
}

static void test_product(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 6);
  ks_assert_about(claims, "mostly blue", measure_agreement(claims), 1, 0.3);
  ks_claims_try(claims, 1);
  ks_assert_about(claims, "blue and red cancel", measure_agreement(claims), 0, 0.1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lesson-04/lines", test_lines);
  g_test_add_func("/lesson-04/curve", test_curve);
  g_test_add_func("/lesson-04/chance", test_chance);
  g_test_add_func("/lesson-04/circular", test_circular);
  g_test_add_func("/lesson-04/convergence", test_convergence);
  g_test_add_func("/lesson-04/product", test_product);
  return g_test_run();
}
