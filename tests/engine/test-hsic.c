#include "engine/core/random.h"
#include "engine/core/sort.h"
#include "engine/theory/convergence.h"
#include "engine/theory/correlation.h"
#include "engine/theory/hsic-test.h"

#include <math.h>

/* One column, uniform from −1 to 1. The label is curve · x² plus noise, or that number's sign. */
static KsProblem *draw_problem(gsize rows, double curve, KsLabelKind kind, guint64 seed) {
  KsRandom random = ks_random_new(seed, "test", 0);
  g_autoptr(KsMatrix) x = ks_matrix_new(rows, 1);
  g_autoptr(KsLabels) labels = ks_labels_new(kind, rows, kind == KS_LABELS_CLASS ? 2 : 0);
  for (gsize i = 0; i < rows; i++) {
    x->values[i] = (float)(2 * ks_random_uniform(&random) - 1);
    double y = curve * (pow(x->values[i], 2) - 0.3) + 0.05 * ks_random_normal(&random);
    if (labels->classes)
      labels->classes[i] = y > 0;
    else
      labels->numbers[i] = y;
  }
  return ks_problem_new(x, NULL, labels, seed);
}

static KsHsic *make_hsic(KsContext *context, const KsProblem *problem, const char *text) {
  KsSpec settings = ks_hsic_settings_new();
  g_assert_true(ks_spec_parse_settings(&settings, text, NULL));
  KsHsic *hsic = ks_hsic_new(context, problem->train, problem->labels, &settings, problem->seed);
  g_assert_no_error(context->error);
  return hsic;
}

static KsHsicTest *run_test(const KsProblem *problem, const char *settings, int permutations) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsHsic) hsic = make_hsic(context, problem, settings);
  KsHsicTest *test = ks_hsic_test_new(context, hsic);
  for (int i = 0; i < permutations; i++)
    g_assert_true(ks_hsic_test_step(context, test));
  return test;
}

static double find_p_value(const KsProblem *problem, const char *settings, int permutations) {
  g_autoptr(KsHsicTest) test = run_test(problem, settings, permutations);
  return ks_hsic_test_get_p_value(test);
}

/* tr(KHLH)/(m − 1)² written out for the listed rows: K Gaussian with σ = 0.5, and L delta. */
static double write_out(const KsProblem *problem, const guint32 *rows, gsize count) {
  const gint32 *classes = problem->labels->classes;
  double shares[2] = {0}, trace = 0;
  for (gsize i = 0; i < count; i++)
    shares[classes[rows[i]]] += 1 / (double)count;
  for (gsize i = 0; i < count; i++)
    for (gsize j = 0; j < count; j++) {
      double gap = problem->train->values[rows[i]] - problem->train->values[rows[j]];
      gint32 a = classes[rows[i]], b = classes[rows[j]];
      trace += exp(-pow(gap / 0.5, 2)) *
               ((a == b) - shares[a] - shares[b] + pow(shares[0], 2) + pow(shares[1], 2));
    }
  return trace / pow((double)count - 1, 2);
}

static void test_dense_formula(void) {
  g_autoptr(KsProblem) problem = draw_problem(300, 1, KS_LABELS_CLASS, 1);
  guint32 rows[300], copies[300] = {0};
  for (guint32 i = 0; i < 300; i++)
    rows[i] = i;
  g_autoptr(KsHsicTest) test = run_test(problem, "sigma=0.5", 0);
  g_assert_cmpfloat_with_epsilon(test->observed / write_out(problem, rows, 300), 1, 1e-5);

  for (guint32 i = 0; i < 200; i++)
    copies[rows[i] = i * i % 300]++;
  g_autoptr(KsContext) context = ks_context_new(NULL);
  double value;
  g_assert_true(ks_hsic_measure_sample(context, test->hsic, copies, &value));
  g_assert_cmpfloat_with_epsilon(value / write_out(problem, rows, 200), 1, 1e-5);
}

static void test_unlabelled(void) {
  g_autoptr(KsProblem) problem = draw_problem(120, 1, KS_LABELS_CLASS, 2);
  guint32 kept[60];
  for (gsize i = 0; i < 60; i++) {
    kept[i] = (guint32)(2 * i);
    problem->labels->classes[2 * i + 1] = KS_UNLABELLED;
  }
  g_autoptr(KsHsicTest) test = run_test(problem, "sigma=0.5", 0);
  g_assert_cmpuint(test->hsic->count, ==, 60);
  g_assert_cmpfloat_with_epsilon(test->observed / write_out(problem, kept, 60), 1, 1e-5);
}

static void test_uniform(gconstpointer data) {
  enum { TESTS = 300 };
  double values[TESTS], distance = 0, alarms = 0;
  for (int i = 0; i < TESTS; i++) {
    g_autoptr(KsProblem) problem = draw_problem(40, 0, GPOINTER_TO_INT(data), i);
    values[i] = find_p_value(problem, "", 199);
    alarms += values[i] <= 0.05;
  }
  ks_sort_doubles(values, TESTS);
  for (int i = 0; i < TESTS; i++) {
    double gap = fabs(values[i] - (i + 0.5) / TESTS) + 0.5 / TESTS;
    distance = MAX(distance, gap);
  }
  /* Kolmogorov and Smirnov's test at the 1% level, and three deviations of a binomial count. */
  g_assert_cmpfloat(distance, <, 1.63 / sqrt(TESTS));
  g_assert_cmpfloat_with_epsilon(alarms, 0.05 * TESTS, 3 * sqrt(0.05 * 0.95 * TESTS));
  g_test_message("KS distance %.3f, %.0f alarms", distance, alarms);
}

static void test_parabola(void) {
  int missed = 0;
  for (guint64 seed = 0; seed < 20; seed++) {
    g_autoptr(KsProblem) problem = draw_problem(100, 1, KS_LABELS_NUMBER, seed);
    g_assert_cmpfloat(find_p_value(problem, "", 199), ==, 1.0 / 200);
    missed += find_p_value(problem, "kernel=linear,label-kernel=linear", 199) > 0.05;
  }
  g_assert_cmpint(missed, >=, 15);
}

static void test_ties(void) {
  /* So narrow a kernel is the identity, and every permutation gives tr(HLH). */
  for (KsLabelKind kind = KS_LABELS_CLASS; kind <= KS_LABELS_NUMBER; kind++) {
    g_autoptr(KsProblem) problem = draw_problem(200, 1, kind, 3);
    for (gsize i = 0; i < 200; i++)
      problem->train->values[i] = (float)i;
    g_assert_cmpfloat(find_p_value(problem, "sigma=0.05", 199), ==, 1);
  }
  /* Of the 20 ways to deal two classes to two groups of three, two part them perfectly. */
  g_autoptr(KsMatrix) x = ks_matrix_new(6, 1);
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_CLASS, 6, 2);
  for (int i = 0; i < 6; i++) {
    labels->classes[i] = i / 3;
    x->values[i] = (float)(0.1 * i + 5 * labels->classes[i]);
  }
  g_autoptr(KsProblem) groups = ks_problem_new(x, NULL, labels, 0);
  g_assert_cmpfloat_with_epsilon(find_p_value(groups, "", 4999), 0.1, 0.015);
}

static void test_cancelled(void) {
  g_autoptr(KsProblem) problem = draw_problem(50, 1, KS_LABELS_CLASS, 4);
  g_autoptr(KsHsicTest) test = run_test(problem, "kernel=linear", 1);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  ks_context_cancel(context);
  g_assert_false(ks_hsic_test_step(context, test));
  g_assert_error(context->error, KS_ERROR, KS_ERROR_CANCELLED);
  g_assert_cmpuint(test->shuffled->len, ==, 1);
}

static void test_convergence(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = draw_problem(30, 1, KS_LABELS_CLASS, 5);
  g_autoptr(KsHsic) hsic = make_hsic(context, problem, "");
  g_autoptr(KsConvergence) convergence = ks_convergence_new(context, hsic);
  for (int i = 0; i < 400; i++)
    g_assert_true(ks_convergence_step(context, convergence));
  KsSpread fifty = ks_convergence_get_spread(convergence, 2, 0.05);
  KsSpread last = ks_convergence_get_spread(convergence, KS_CONVERGENCE_SIZES - 1, 0.05);
  /* With so few rows, dividing by (n − 1)² would put the truth 7% too high. */
  g_assert_cmpfloat_with_epsilon(last.median / convergence->truth, 1, 0.005);
  g_assert_cmpfloat(last.low, <, convergence->truth);
  g_assert_cmpfloat(last.high, >, convergence->truth);
  g_assert_cmpfloat_with_epsilon(last.error / fifty.error, 0.1, 0.03);
}

/* np.corrcoef gives 0 for the curved column, and 0.7319 for the one that follows y less closely. */
static void test_correlation(void) {
  static const float rows[][3] = {{7, 1, -2}, {7, 0, -1}, {7, 0, 0}, {7, 1, 1}, {7, 1, 2}};
  g_autoptr(KsMatrix) x = ks_matrix_new_take(5, 3, g_memdup2(rows, sizeof rows), NULL, NULL);
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_NUMBER, 5, 0);
  for (gsize i = 0; i < 5; i++)
    labels->numbers[i] = pow(rows[i][2], 2);
  g_autoptr(KsProblem) problem = ks_problem_new(x, NULL, labels, 0);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_assert_true(ks_correlation_applies(problem));
  g_autoptr(KsCorrelation) found = ks_correlation_new(context, problem);
  g_assert_cmpuint(found->column, ==, 2);
  g_assert_cmpfloat_with_epsilon(found->pearson, 0, 1e-12);
  g_assert_cmpfloat_with_epsilon(found->largest, 0.7319, 1e-4);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/hsic/dense-formula", test_dense_formula);
  g_test_add_func("/hsic/unlabelled", test_unlabelled);
  g_test_add_data_func("/hsic/uniform/classes", GINT_TO_POINTER(KS_LABELS_CLASS), test_uniform);
  g_test_add_data_func("/hsic/uniform/numbers", GINT_TO_POINTER(KS_LABELS_NUMBER), test_uniform);
  g_test_add_func("/hsic/parabola", test_parabola);
  g_test_add_func("/hsic/ties", test_ties);
  g_test_add_func("/hsic/cancelled", test_cancelled);
  g_test_add_func("/hsic/convergence", test_convergence);
  g_test_add_func("/hsic/correlation", test_correlation);
  return g_test_run();
}
