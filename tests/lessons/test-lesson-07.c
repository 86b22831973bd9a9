/* What the lesson "UKDR and t-SNE" says. */
#include "engine/theory/proposition.h"
#include "tests/lessons/claims.h"
#include "tests/lessons/pictures.h"
#include "ui/plot/mechanism.h"

#include <math.h>

#define LESSON "07-forces"
#define CLUMP_REACH 0.06

static void test_two_forces(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 1);
  for (gsize panel = 1; panel <= 2; panel++) {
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
    g_assert_cmpfloat(compare_widths(ks_claims_fit(claims, 4), 3, other), <, 1.5);
  }
  g_assert_cmpfloat(compare_gaps(ukdr, 1, 3, 2), <, 1.5);
  g_assert_cmpfloat(compare_gaps(ks_claims_fit(claims, 4), 1, 3, 2), <, 2);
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
      claims->context, KS_SHOWS_FORCES, claims->prepared, ks_claims_fit(claims, 2), NULL);
  double net = 0, each = 0;
  for (gsize point = 0; point < mechanism->kernel->rows; point += 10) {
    double attraction[2], repulsion[2];
    ks_mechanism_find_forces(mechanism, point, attraction, repulsion);
    net += hypot(attraction[0] + repulsion[0], attraction[1] + repulsion[1]);
    each += hypot(repulsion[0], repulsion[1]);
  }
  ks_assert_about(claims, "its two forces balance", net / each, 0, 0.25);
}

/* The spread within classes, as a share of the whole. */
static double measure_looseness(const KsPositions *frame, const KsLabels *labels) {
  double sums[10][4] = {{0}}, within = 0, total = 0;
  for (gsize i = 0; i < labels->count; i++) {
    double *sum = sums[labels->classes[i]], x = frame->points[i].x, y = frame->points[i].y;
    sum[0]++, sum[1] += x, sum[2] += y, sum[3] += x * x + y * y;
  }
  for (gsize k = 0; k < G_N_ELEMENTS(sums); k++) {
    within += sums[k][3] - (pow(sums[k][1], 2) + pow(sums[k][2], 2)) / sums[k][0];
    total += sums[k][3];
  }
  return within / total;
}

static void test_knots_open(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 5);
  const KsEmbedding *end = ks_claims_fit(claims, 1);
  g_autoptr(KsPositions) shown = ks_positions_new(end->coordinates, ks_first_plane.axes, NULL, 0);
  g_autoptr(KsMechanism) steps =
      ks_mechanism_new(claims->context, KS_SHOWS_STEPS, claims->prepared, end, shown);
  double first = NAN, tightest = INFINITY, last = NAN;
  for (guint i = 0; i < steps->frames->len; i++) {
    last = measure_looseness(steps->frames->pdata[i], claims->prepared->problem->labels);
    first = i == 0 ? last : first;
    tightest = fmin(tightest, last);
  }
  ks_assert_about(claims, "first gather in tight knots", tightest / first, 0, 0.5);
  g_assert_cmpfloat(last, >, 1.05 * tightest);
}

static void test_two_objectives(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 6);
  for (int power = -4; power <= 0; power += 2) {
    g_autoptr(KsProposition) found = ks_proposition_get(
        claims->context, ks_spec_get(&claims->experiment, "sigma"), pow(10, power), 0);
    ks_assert_about(claims, "on a line from 0.0001 to 1", found->correlation, -1, 0.03);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/forces/two-forces", test_two_forces);
  g_test_add_func("/forces/balance", test_balance);
  g_test_add_func("/forces/sizes-and-gaps", test_sizes_and_gaps);
  g_test_add_func("/forces/false-clumps", test_false_clumps);
  g_test_add_func("/" LESSON "/forces-balance", test_forces_balance);
  g_test_add_func("/forces/knots-open", test_knots_open);
  g_test_add_func("/forces/two-objectives", test_two_objectives);
  return g_test_run();
}
