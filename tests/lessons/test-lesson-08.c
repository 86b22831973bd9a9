/* What the lesson "Random sparse features" says, on USPS and offline. */
#include "engine/routines/layouts/random-features.h"
#include "tests/lessons/claims.h"
#include "tests/lessons/pictures.h"

#define LESSON "08-sparse-features"

/* How many features an average row of a panel turns on. */
static double count_ones(KsClaims *claims, gsize panel) {
  const KsEmbedding *picture = ks_claims_fit(claims, panel);
  const KsProblem *problem = picture->problem;
  double features = ks_spec_get(&picture->used, "features"), zeros = 0;
  gboolean centred = picture->notes && picture->notes[0]; /* It says so when it centres the rows. */
  g_autoptr(KsProjections) projections =
      ks_projections_get(claims->context, problem->train, (gsize)features, centred, problem->seed);
  g_autoptr(KsMatrix) gram = ks_random_features_gram(claims->context, projections,
                                                     ks_spec_get(&picture->used, "bias"), &zeros);
  g_assert_nonnull(gram);
  return features * (1 - zeros);
}

static double measure_change(KsClaims *claims, gsize from, gsize to) {
  return ks_picture_measure_disparity(ks_claims_fit(claims, from), ks_claims_fit(claims, to));
}

static void test_features(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 1);
  if (!claims)
    return;
  ks_assert_error(claims, 1, "about 16%", 14, 18);
  ks_assert_error(claims, 2, "about 9%", 7.5, 10.5);
  ks_assert_about(claims, "4,096", ks_spec_get(&ks_claims_fit(claims, 2)->used, "features"), 4096,
                  0);
}

static void test_features_offline(void) {
  g_autoptr(KsClaims) claims = ks_claims_open_offline(LESSON, 1);
  ks_assert_error(claims, 1, "about 13%", 11, 15);
  ks_assert_error(claims, 2, "about 1%", 0.3, 1.9);
  ks_assert_about(claims, "4,096", ks_spec_get(&ks_claims_fit(claims, 2)->used, "features"), 4096,
                  0);
}

static void check_sweep(KsClaims *claims, const char *phrase, double least, double most) {
  static const double zeros[] = {0.5, 0.75, 0.82, 0.9};
  for (gsize panel = 1; panel <= 4; panel++) {
    ks_assert_about(claims, "50, 75, 82 and 90%", 1 - count_ones(claims, panel) / 4096,
                    zeros[panel - 1], 0.005);
    ks_assert_error(claims, panel, phrase, least, most);
    ks_assert_about(claims, "almost the same", measure_change(claims, 1, panel), 0, 0.005);
  }
}

static void test_sweep(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 2);
  if (claims)
    check_sweep(claims, "about 9%", 7.5, 10.5);
}

static void test_sweep_offline(void) {
  g_autoptr(KsClaims) claims = ks_claims_open_offline(LESSON, 2);
  check_sweep(claims, "about 1%", 0.3, 1.9);
}

static void check_breaking(KsClaims *claims) {
  ks_assert_about(claims, "three or four", count_ones(claims, 4), 3.5, 1);
  gsize spots = ks_picture_count_clumps(ks_claims_fit(claims, 4), 1e-4);
  g_assert_cmpuint(spots + 20, <, claims->prepared->problem->train->rows);
  ks_claims_try(claims, 0.995);
  g_assert_true(ks_spec_equal(&claims->panels[0], &claims->panels[2]));
}

static void test_breaking(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 3);
  if (!claims)
    return;
  ks_assert_error(claims, 1, "holds at 97%", 7.5, 10.5);
  ks_assert_error(claims, 2, "about 13% at 99%", 11, 15);
  ks_assert_error(claims, 3, "about 19% at 99.5%", 16.5, 21.5);
  ks_assert_error(claims, 4, "over 35% at 99.9%", 35, 50);
  check_breaking(claims);
}

static void test_breaking_offline(void) {
  g_autoptr(KsClaims) claims = ks_claims_open_offline(LESSON, 3);
  ks_assert_error(claims, 1, "holds at 97 and 99%", 0, 2);
  ks_assert_error(claims, 2, "holds at 97 and 99%", 0, 2);
  ks_assert_error(claims, 3, "about 5% at 99.5%", 3.5, 6.5);
  ks_assert_error(claims, 4, "over 20% at 99.9%", 20, 35);
  check_breaking(claims);
}

static void check_counts(KsClaims *claims) {
  ks_assert_about(claims, "about 20", count_ones(claims, 1), 20, 2);
  ks_assert_about(claims, "80 or 90", count_ones(claims, 2), 85, 10);
  ks_claims_try(claims, 16384);
  g_assert_true(ks_spec_equal(&claims->panels[0], &claims->panels[1]));
}

static void test_counting(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 4);
  if (!claims)
    return;
  ks_assert_error(claims, 1, "about 19%", 16.5, 21.5);
  ks_assert_error(claims, 2, "about 11%", 9, 13);
  check_counts(claims);
}

static void test_counting_offline(void) {
  g_autoptr(KsClaims) claims = ks_claims_open_offline(LESSON, 4);
  ks_assert_error(claims, 1, "about 5%", 3.5, 6.5);
  ks_assert_error(claims, 2, "about 1%", 0.3, 1.9);
  check_counts(claims);
}

static void test_fewer(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 5);
  for (gsize panel = 1; claims && panel <= 4; panel++)
    ks_assert_error(claims, panel, "10 or 11%", 8.5, 12.5);
}

static void test_fewer_offline(void) {
  g_autoptr(KsClaims) claims = ks_claims_open_offline(LESSON, 5);
  ks_assert_error(claims, 1, "about 1% at 50%", 0.3, 1.9);
  ks_assert_error(claims, 4, "about 5% at 90%", 3, 6.5);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sparse/features", test_features);
  g_test_add_func("/sparse/features-offline", test_features_offline);
  g_test_add_func("/sparse/sweep", test_sweep);
  g_test_add_func("/sparse/sweep-offline", test_sweep_offline);
  g_test_add_func("/sparse/breaking", test_breaking);
  g_test_add_func("/sparse/breaking-offline", test_breaking_offline);
  g_test_add_func("/sparse/counting", test_counting);
  g_test_add_func("/sparse/counting-offline", test_counting_offline);
  g_test_add_func("/sparse/fewer", test_fewer);
  g_test_add_func("/sparse/fewer-offline", test_fewer_offline);
  return g_test_run();
}
