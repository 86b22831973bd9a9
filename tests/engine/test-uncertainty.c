/* The references are SciPy's. */
#include "engine/scores/uncertainty.h"

#include <math.h>

static void test_student(void) {
  static const double cases[][2] = {{1, 12.70620474}, {2, 4.30265273}, {3, 3.18244631},
                                    {4, 2.77644511},  {9, 2.26215716}, {30, 2.04227246},
                                    {999, 1.96234146}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    g_assert_cmpfloat_with_epsilon(ks_student_limit((gsize)cases[i][0]), cases[i][1], 1e-6);
}

static void test_splits(void) {
  const double a[] = {.41, .37, .45, .39, .42, .40}, near[] = {.44, .38, .45, .42, .43, .43};
  const double steady[] = {.43, .39, .475, .41, .44, .415};
  KsEstimate estimate = ks_estimate_over_splits(a, NULL, 6, 0.25);
  g_assert_cmpfloat_with_epsilon(estimate.low, 0.36132586, 1e-7);
  g_assert_cmpfloat_with_epsilon(estimate.high, 0.45200747, 1e-7);
  /* A plain paired t-test gives p = 0.020 for `near`. `steady` overlaps, but always loses. */
  KsStanding standings[3];
  g_assert_cmpint(
      ks_standings_find((const double *const[]){near, a, steady}, 3, 6, 0.25, standings), ==, 1);
  g_assert_true(standings[0] == KS_STANDING_TIED && standings[1] == KS_STANDING_TIED &&
                standings[2] == KS_STANDING_NONE);
  ks_standings_find((const double *const[]){NULL, a, steady}, 3, 6, 0.25, standings);
  g_assert_cmpint(standings[1], ==, KS_STANDING_BEST);
  ks_standings_find((const double *const[]){a}, 1, 6, 0.25, standings);
  g_assert_cmpint(standings[0], ==, KS_STANDING_NONE);
}

/* The exact McNemar test gives p = 0.0625 for 5 to 0, 0.031 for 6 to 0, 0.077 for 12 to 4 and 0.031
 * for 14 to 4. */
static void test_one_split(void) {
  static const int cases[][3] = {{5, 0, KS_STANDING_TIED},
                                 {6, 0, KS_STANDING_BEST},
                                 {12, 4, KS_STANDING_TIED},
                                 {14, 4, KS_STANDING_BEST},
                                 {0, 0, KS_STANDING_TIED}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    double better[100] = {[99] = NAN}, worse[100] = {[99] = NAN};
    for (int row = 0; row < cases[i][0] + cases[i][1]; row++)
      (row < cases[i][0] ? worse : better)[row] = 1;
    KsStanding standings[2];
    ks_standings_find((const double *const[]){worse, better}, 2, 100, 0, standings);
    g_assert_cmpint(standings[1], ==, cases[i][2]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/uncertainty/student", test_student);
  g_test_add_func("/uncertainty/splits", test_splits);
  g_test_add_func("/uncertainty/one-split", test_one_split);
  return g_test_run();
}
