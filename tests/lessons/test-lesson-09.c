/* What the lesson on the UKDR paper's comparisons says, on its data and offline. */
#include "engine/scores/baselines.h"
#include "tests/lessons/claims.h"
#include "tests/lessons/pictures.h"

#define LESSON "09-comparisons"

enum { UKDR = 1, SNE, TSNE, MUHSIC, PCA };

static void check_level_and_labels(KsClaims *claims) {
  ks_assert_about(claims, "level with t-SNE", ks_claims_measure_error(claims, UKDR),
                  ks_claims_measure_error(claims, TSNE), 0.015);
  for (gsize panel = UKDR; panel <= PCA; panel++)
    g_assert_cmpint(claims->panels[panel - 1].method->supervised, ==, panel == MUHSIC);
}

static void test_five_digits(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 1);
  if (!claims)
    return;
  check_level_and_labels(claims);
  ks_assert_error(claims, UKDR, "about 8%", 6.5, 9.5);
  ks_assert_error(claims, TSNE, "about 8%", 6.5, 9.5);
  ks_assert_error(claims, SNE, "about a fifth", 16, 24);
  ks_assert_error(claims, MUHSIC, "about a fifth", 16, 24);
  ks_assert_error(claims, PCA, "over a third", 34, 42);
}

static void test_five_digits_offline(void) {
  g_autoptr(KsClaims) claims = ks_claims_open_offline(LESSON, 1);
  check_level_and_labels(claims);
  ks_assert_error(claims, UKDR, "about 1%", 0.3, 1.9);
  ks_assert_error(claims, TSNE, "about 1%", 0.3, 1.9);
  ks_assert_error(claims, SNE, "about 3%", 2, 4);
  ks_assert_error(claims, MUHSIC, "about 3%", 2, 4);
  ks_assert_error(claims, PCA, "about a quarter", 22, 28);
}

/* The mean width of the ten classes, as a share of the mean distance between them. */
static double measure_crowding(const KsEmbedding *picture) {
  double within = 0, between = 0;
  for (gint32 a = 1; a <= 10; a++) {
    within += ks_picture_measure_classes(picture, a, a) / 10;
    for (gint32 b = 1; b < a; b++)
      between += ks_picture_measure_classes(picture, a, b) / 45;
  }
  return within / between;
}

static void check_crowding(KsClaims *claims) {
  double crowded = measure_crowding(ks_claims_fit(claims, SNE));
  g_assert_cmpfloat(measure_crowding(ks_claims_fit(claims, UKDR)), <, crowded);
  g_assert_cmpfloat(measure_crowding(ks_claims_fit(claims, TSNE)), <, crowded);
}

static void test_ten_digits(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 2);
  if (!claims)
    return;
  ks_assert_error(claims, TSNE, "about 8%", 7, 9);
  ks_assert_error(claims, UKDR, "about 15%", 13, 16.5);
  ks_assert_error(claims, MUHSIC, "about a quarter", 22, 28);
  ks_assert_error(claims, SNE, "a third", 30, 36);
  ks_assert_error(claims, PCA, "over half", 50, 60);
  check_crowding(claims);
  ks_claims_try(claims, 5);
  ks_assert_error(claims, UKDR, "about 11%", 9.5, 12.5);
}

static void test_ten_digits_offline(void) {
  g_autoptr(KsClaims) claims = ks_claims_open_offline(LESSON, 2);
  ks_assert_error(claims, TSNE, "1 or 2%", 0.5, 2.5);
  ks_assert_error(claims, UKDR, "1 or 2%", 0.5, 2.5);
  ks_assert_error(claims, SNE, "about 5%", 4, 6.5);
  ks_assert_error(claims, MUHSIC, "about 12%", 10.5, 13.5);
  ks_assert_error(claims, PCA, "about 40%", 37, 43);
  check_crowding(claims);
}

static void test_newsgroups(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 3);
  if (!claims)
    return;
  g_assert_cmpuint(claims->prepared->problem->shape.features, >, 2000);
  for (gsize panel = UKDR; panel < PCA; panel++)
    ks_assert_error(claims, panel, "under 10%", 0, 9.9);
  ks_assert_error(claims, PCA, "about a quarter", 22, 28);
  double labelled = ks_claims_measure_error(claims, MUHSIC);
  ks_claims_try(claims, 0);
  g_assert_cmpfloat(ks_claims_measure_error(claims, MUHSIC), >, 2 * labelled);
}

static void test_newsgroups_offline(void) {
  g_autoptr(KsClaims) claims = ks_claims_open_offline(LESSON, 3);
  ks_assert_error(claims, UKDR, "under 5%", 0, 4.9);
  ks_assert_error(claims, TSNE, "under 5%", 0, 4.9);
  ks_assert_error(claims, MUHSIC, "about 13%", 11.5, 14.5);
  double labelled = ks_claims_measure_error(claims, MUHSIC);
  ks_claims_try(claims, 0);
  g_assert_cmpfloat(ks_claims_measure_error(claims, MUHSIC), <=, labelled);
}

static void check_fairness(KsClaims *claims) {
  const KsProblem *problem = claims->prepared->problem;
  ks_assert_about(claims, "a fifth",
                  (double)problem->test->rows / (double)ks_problem_count_points(problem), 0.2,
                  0.01);
  ks_assert_about(claims, "about 80%", ks_score_guessing(problem).training, 0.8, 0.03);
  ks_assert_error(claims, 1, "no better than guessing", 74, 86);
  KsErrors muhsic = ks_claims_score(claims, 2).errors;
  ks_assert_about(claims, "near 45%", muhsic.training, 0.45, 0.04);
  ks_assert_about(claims, "gives it away", muhsic.held_out, 0.8, 0.08);
  g_assert_true(muhsic.overfit);
  ks_claims_try(claims, 0);
  muhsic = ks_claims_score(claims, 2).errors;
  ks_assert_about(claims, "two errors agree", muhsic.held_out, muhsic.training, 0.03);
  g_assert_false(muhsic.overfit);
}

static void test_fairness(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 4);
  if (claims)
    check_fairness(claims);
}

static void test_fairness_offline(void) {
  g_autoptr(KsClaims) claims = ks_claims_open_offline(LESSON, 4);
  check_fairness(claims);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/comparisons/five-digits", test_five_digits);
  g_test_add_func("/comparisons/five-digits-offline", test_five_digits_offline);
  g_test_add_func("/comparisons/ten-digits", test_ten_digits);
  g_test_add_func("/comparisons/ten-digits-offline", test_ten_digits_offline);
  g_test_add_func("/comparisons/newsgroups", test_newsgroups);
  g_test_add_func("/comparisons/newsgroups-offline", test_newsgroups_offline);
  g_test_add_func("/comparisons/fairness", test_fairness);
  g_test_add_func("/comparisons/fairness-offline", test_fairness_offline);
  return g_test_run();
}
