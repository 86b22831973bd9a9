/* What the lesson "UKDR and t-SNE" says. */
#include "tests/lessons/claims.h"
#include "tests/lessons/pictures.h"
#include "ui/plot/mechanism.h"

#include <math.h>

#define LESSON "07-forces"
#define CLUMP_REACH 0.06

static void test_two_forces(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 1);
  ks_assert_about(claims, "over a third", ks_claims_measure_error(claims, 1), 0.42, 0.08);
  for (gsize panel = 2; panel <= 3; panel++) {
    g_assert_false(claims->panels[panel - 1].method->supervised);
    ks_assert_about(claims, "under 5%", ks_claims_measure_error(claims, panel), 0.025, 0.024);
  }
}

static void test_balance(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 2);
  const KsEmbedding *even = ks_claims_fit(claims, 1), *tight = ks_claims_fit(claims, 2);
  /* Points strewn at random over a disc would have a spacing of 0.98/√n. */
  double strewn = 0.98 / sqrt((double)even->problem->train->rows);
  g_assert_cmpfloat(ks_picture_measure_spacing(even), >, strewn);
  g_assert_cmpfloat(ks_picture_measure_spacing(tight), <, strewn / 3);
  g_assert_cmpfloat(ks_claims_measure_error(claims, 2), >=, ks_claims_measure_error(claims, 1));
  ks_claims_try(claims, 4);
  g_assert_true(ks_spec_equal(&claims->panels[0], &claims->panels[1]));
}

static double compare_widths(const KsEmbedding *picture, gint32 a, gint32 b) {
  return ks_picture_measure_classes(picture, a, a) / ks_picture_measure_classes(picture, b, b);
}

/* How many times as far from class `from` the class `a` is as the class `b`. */
static double compare_gaps(const KsEmbedding *picture, gint32 from, gint32 a, gint32 b) {
  return ks_picture_measure_classes(picture, from, a) /
         ks_picture_measure_classes(picture, from, b);
}

static void test_sizes_and_gaps(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 3);
  const KsEmbedding *pca = ks_claims_fit(claims, 1), *ukdr = ks_claims_fit(claims, 2);
  const KsEmbedding *tsne = ks_claims_fit(claims, 3);
  ks_assert_about(claims, "ten times as far", compare_gaps(pca, 1, 3, 2), 10, 0.5);
  for (gint32 other = 1; other <= 2; other++) {
    ks_assert_about(claims, "ten times as wide", compare_widths(pca, 3, other), 10, 1);
    ks_assert_about(claims, "three equal blobs", compare_widths(tsne, 3, other), 1, 0.15);
    ks_assert_about(claims, "equally far", compare_gaps(tsne, other, 3, 3 - other), 1, 0.25);
    g_assert_cmpfloat(compare_widths(ukdr, 3, other), <, 1.5);
  }
  g_assert_cmpfloat(compare_gaps(ukdr, 1, 3, 2), <, 1.5);
}

static void test_false_clumps(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 4);
  for (gsize panel = 1; panel <= 2; panel++)
    g_assert_cmpuint(ks_picture_count_clumps(ks_claims_fit(claims, panel), CLUMP_REACH), >=, 24);
  ks_claims_try(claims, 30);
  g_assert_cmpuint(ks_picture_count_clumps(ks_claims_fit(claims, 2), CLUMP_REACH), ==, 3);
  g_assert_cmpfloat(ks_claims_measure_error(claims, 2), ==, 0);
}

static void test_forces_balance(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 1);
  g_autoptr(KsMechanism) mechanism = ks_mechanism_new(
      claims->context, KS_SHOWS_FORCES, claims->prepared, ks_claims_fit(claims, 3), NULL);
  double net = 0, each = 0;
  for (gsize point = 0; point < mechanism->kernel->rows; point += 10) {
    double attraction[2], repulsion[2];
    ks_mechanism_find_forces(mechanism, point, attraction, repulsion);
    net += hypot(attraction[0] + repulsion[0], attraction[1] + repulsion[1]);
    each += hypot(repulsion[0], repulsion[1]);
  }
  ks_assert_about(claims, "its two forces balance", net / each, 0, 0.25);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/forces/two-forces", test_two_forces);
  g_test_add_func("/forces/balance", test_balance);
  g_test_add_func("/forces/sizes-and-gaps", test_sizes_and_gaps);
  g_test_add_func("/forces/false-clumps", test_false_clumps);
  g_test_add_func("/" LESSON "/forces-balance", test_forces_balance);
  return g_test_run();
}
