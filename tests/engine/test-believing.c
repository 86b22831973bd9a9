/* HSIC, the baselines and the rule for overfitting. The references are from NumPy and scikit-learn:
 *   i, j = np.ogrid[:200, :5]
 *   x = np.sin(i * i * np.sqrt(j + 2.5) + j).astype("f4").astype("f8")
 *   y = x[:, 0] + x[:, 1] ** 2; c = (x[:, 0] > 0) * 1 + (x[:, 1] > 0.5) */
#include "engine/scores/baselines.h"
#include "engine/scores/caution.h"
#include "engine/scores/neighbour-error.h"
#include "engine/theory/hsic.h"

#include <math.h>

static float get_value(gsize row, gsize column) {
  return (float)sin((double)(row * row) * sqrt((double)column + 2.5) + (double)column);
}

static KsMatrix *make_rows(gsize first, gsize count) {
  KsMatrix *rows = ks_matrix_new(count, 5);
  for (gsize i = 0; i < count * 5; i++)
    rows->values[i] = get_value(first + i / 5, i % 5);
  return rows;
}

static KsProblem *make_problem(gsize training, gsize held_out, KsLabelKind kind, gboolean gaps) {
  g_autoptr(KsMatrix) train = make_rows(0, training);
  g_autoptr(KsMatrix) test = make_rows(training, held_out);
  g_autoptr(KsLabels) labels =
      ks_labels_new(kind, training + held_out, kind == KS_LABELS_CLASS ? 3 : 0);
  for (gsize i = 0; i < labels->count; i++) {
    double a = get_value(i, 0), b = get_value(i, 1);
    if (kind == KS_LABELS_CLASS)
      labels->classes[i] = gaps && i % 4 == 0 ? KS_UNLABELLED : (a > 0) + (b > 0.5);
    else if (kind == KS_LABELS_NUMBER)
      labels->numbers[i] = a + b * b;
  }
  return ks_problem_new(train, test, labels, 0);
}

/* The first two features. */
static KsDense *make_layout(gsize rows, double scale) {
  KsDense *layout = ks_dense_new(rows, 2);
  for (gsize i = 0; i < 2 * rows; i++)
    layout->values[i] = scale * get_value(i / 2, i % 2);
  return layout;
}

/* np.trace(K @ H @ L @ H) / (n - 1) ** 2, where a Gaussian kernel is
 * np.exp(-(squareform(pdist(x)) / (bandwidth * np.median(pdist(x)))) ** 2). */
static void test_hsic_against_dense(void) {
  static const struct {
    const char *settings;
    KsLabelKind kind;
    gboolean gaps;
    double expected;
  } cases[] = {
      {"kernel=gaussian", KS_LABELS_CLASS, FALSE, 0.0202779689},
      {"bandwidth=0.3", KS_LABELS_CLASS, FALSE, 0.0069002019},
      {"kernel=linear", KS_LABELS_CLASS, FALSE, 0.1079161872},
      {"kernel=gaussian", KS_LABELS_NUMBER, FALSE, 0.0180233111},
      {"label-kernel=linear", KS_LABELS_NUMBER, FALSE, 0.0582725555},
      {"kernel=gaussian", KS_LABELS_CLASS, TRUE, 0.0189475171},
  };
  g_autoptr(KsContext) context = ks_context_new(NULL);
  for (gsize c = 0; c < G_N_ELEMENTS(cases); c++) {
    g_autoptr(KsProblem) problem = make_problem(200, 0, cases[c].kind, cases[c].gaps);
    KsSpec settings = ks_hsic_settings_new();
    g_assert_true(ks_spec_parse_settings(&settings, cases[c].settings, NULL));
    g_autoptr(KsHsic) hsic = ks_hsic_new(context, problem->train, problem->labels, &settings, 0);
    double value;
    g_assert_true(ks_hsic_measure(context, hsic, NULL, &value));
    g_assert_cmpfloat_with_epsilon(value / cases[c].expected, 1, 1e-4);
  }
}

static void test_hsic_reordered(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = make_problem(200, 0, KS_LABELS_CLASS, FALSE);
  guint32 order[200];
  for (guint32 i = 0; i < 200; i++)
    order[i] = (7 * i + 3) % 200;
  g_autoptr(KsLabels) moved = ks_labels_select(problem->labels, order, 200);
  KsSpec settings = ks_hsic_settings_new();
  g_autoptr(KsHsic) plain = ks_hsic_new(context, problem->train, problem->labels, &settings, 0);
  g_autoptr(KsHsic) shuffled = ks_hsic_new(context, problem->train, moved, &settings, 0);
  double reordered, expected;
  g_assert_true(ks_hsic_measure(context, plain, order, &reordered));
  g_assert_true(ks_hsic_measure(context, shuffled, NULL, &expected));
  g_assert_cmpfloat_with_epsilon(reordered, expected, 1e-7);
}

static double score_layout(gsize rows, KsLabelKind kind, double scale, gsize expected_sample) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = make_problem(rows, 9, kind, FALSE);
  g_autoptr(KsDense) layout = make_layout(rows + 9, scale);
  double value;
  gsize sampled;
  g_assert_true(ks_hsic_score(context, problem, layout, &value, &sampled));
  g_assert_no_error(context->error);
  g_assert_cmpuint(sampled, ==, expected_sample);
  return value;
}

static void test_hsic_of_layouts(void) {
  g_assert_cmpfloat_with_epsilon(score_layout(200, KS_LABELS_CLASS, 1, 0), 0.0585669986, 1e-5);
  g_assert_cmpfloat_with_epsilon(score_layout(200, KS_LABELS_CLASS, 1e-60, 0), 0.0585669986, 1e-5);
  g_assert_cmpfloat_with_epsilon(score_layout(9000, KS_LABELS_CLASS, 1, KS_HSIC_ROWS),
                                 score_layout(3000, KS_LABELS_CLASS, 1, 0), 4e-3);
  g_assert_true(isnan(score_layout(200, KS_LABELS_CLASS, 0, 0)));
  g_assert_true(isnan(score_layout(200, KS_LABELS_NONE, 1, 0)));
}

static void assert_errors(KsErrors errors, const double expected[2]) {
  g_assert_cmpfloat_with_epsilon(errors.training, expected[0], 1e-5);
  g_assert_cmpfloat_with_epsilon(errors.held_out, expected[1], 1e-5);
}

/* KNeighborsClassifier(1), KNeighborsRegressor(10) and the dummies, fitted to the first 150 rows.
 */
static void test_errors_against_references(void) {
  static const struct {
    KsLabelKind kind;
    double layout[2], original[2], guessing[2];
  } cases[] = {
      {KS_LABELS_CLASS, {0.073333, 0.04}, {0.186667, 0.14}, {0.533333, 0.44}},
      {KS_LABELS_NUMBER, {0.136047, 0.157591}, {0.366884, 0.355687}, {0.758599, 0.701350}},
  };
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsDense) layout = make_layout(200, 1);
  for (gsize c = 0; c < G_N_ELEMENTS(cases); c++) {
    g_autoptr(KsProblem) problem = make_problem(150, 50, cases[c].kind, FALSE);
    KsErrors errors;
    KsBaselines baselines;
    g_assert_true(ks_score_errors(context, problem, layout, &errors));
    g_assert_true(ks_score_baselines(context, problem, &baselines));
    assert_errors(errors, cases[c].layout);
    if (cases[c].kind == KS_LABELS_NUMBER)
      g_assert_cmpfloat_with_epsilon(errors.held_out_r2, 0.949511, 1e-5);
    assert_errors(baselines.original, cases[c].original);
    assert_errors(baselines.guessing, cases[c].guessing);
    g_assert_cmpuint(baselines.sampled, ==, 0);
  }
}

/* The tree, given every feature as an axis, is exact and independent of the search. */
static void compare_with_tree(gsize rows, gboolean sampled, double tolerance) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = make_problem(rows, 100, KS_LABELS_CLASS, TRUE);
  g_autoptr(KsDense) whole = ks_dense_new(rows + 100, 5);
  for (gsize i = 0; i < 5 * whole->rows; i++)
    whole->values[i] = get_value(i / 5, i % 5);
  KsErrors errors;
  KsBaselines baselines;
  g_assert_true(ks_score_errors(context, problem, whole, &errors));
  g_assert_true(ks_score_baselines(context, problem, &baselines));
  g_assert_cmpint(baselines.sampled > 0, ==, sampled);
  g_assert_cmpfloat_with_epsilon(baselines.original.training, errors.training, tolerance);
  g_assert_cmpfloat(baselines.original.held_out, ==, errors.held_out);
}

static void test_original_with_gaps(void) {
  compare_with_tree(300, FALSE, 1e-12);
  compare_with_tree(24000, TRUE, 0.01);
}

static gboolean overfits(gsize wrong, gsize training, gsize held_wrong, gsize held_out) {
  g_autoptr(KsProblem) problem = make_problem(training, held_out, KS_LABELS_CLASS, FALSE);
  g_autofree double *losses = g_new(double, training + held_out);
  for (gsize i = 0; i < training + held_out; i++)
    losses[i] = i < training ? i < wrong : i - training < held_wrong;
  return ks_losses_show_overfitting(problem, losses);
}

static void test_overfitting_rule(void) {
  g_assert_true(overfits(0, 120, 15, 30));
  g_assert_true(overfits(50, 1000, 50, 250));
  /* SciPy's fisher_exact() gives these 0.0011, 0.0048 and 0.0069. */
  g_assert_true(overfits(0, 38, 4, 10));
  g_assert_true(overfits(1, 38, 4, 10));
  g_assert_false(overfits(0, 38, 3, 10));
  /* The same errors, from too few rows to tell. */
  g_assert_false(overfits(2, 40, 2, 10));
  g_assert_false(overfits(0, 120, 1, 1));
  g_assert_false(overfits(0, 120, 0, 0));
  /* Beyond chance, but not far. */
  g_assert_false(overfits(5000, 10000, 5800, 10000));
  g_assert_false(overfits(0, 10000, 100, 10000));
  g_assert_false(overfits(60, 120, 0, 30));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/believing/hsic/dense", test_hsic_against_dense);
  g_test_add_func("/believing/hsic/reordered", test_hsic_reordered);
  g_test_add_func("/believing/hsic/layouts", test_hsic_of_layouts);
  g_test_add_func("/believing/errors/references", test_errors_against_references);
  g_test_add_func("/believing/errors/gaps", test_original_with_gaps);
  g_test_add_func("/believing/overfitting", test_overfitting_rule);
  return g_test_run();
}
