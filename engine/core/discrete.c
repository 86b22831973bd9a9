/* Whether equal rows are separate observations, as in a survey, or copies of one record. */
#include "engine/core/problem.h"

#include "engine/core/random.h"

#define SAMPLED_PAIRS 4096
/* Two rows agree less often than this in a column of measurements. */
#define LEAST_AGREEMENT 0.02
/* Related columns make equal rows commoner than independent ones would. */
#define TOLERATED_EXCESS 2

static void count_differences(KsRow a, KsRow b, guint32 *differences) {
  for (gsize i = 0, j = 0; i < a.count || j < b.count;) {
    gsize first = i < a.count ? ks_row_column(a, i) : G_MAXSIZE;
    gsize second = j < b.count ? ks_row_column(b, j) : G_MAXSIZE, column = MIN(first, second);
    float x = first == column ? a.values[i++] : 0, y = second == column ? b.values[j++] : 0;
    differences[column] += x != y;
  }
}

/* The chance that two rows are equal if the columns are independent, or 0 if one is continuous. */
static double estimate_coincidence(const KsProblem *problem) {
  guint32 points = (guint32)ks_problem_count_points(problem);
  g_autofree guint32 *differences = g_new0(guint32, problem->train->columns + 1);
  KsRandom random = ks_random_new(0, "coincidence", 0);
  for (int pair = 0; pair < SAMPLED_PAIRS; pair++) {
    guint32 a = ks_random_below(&random, points), b = ks_random_below(&random, points - 1);
    count_differences(ks_problem_row(problem, a), ks_problem_row(problem, b + (b >= a)),
                      differences);
  }
  double chance = 1;
  for (gsize column = 0; column < problem->train->columns; column++) {
    double agreement = 1 - (double)differences[column] / SAMPLED_PAIRS;
    chance *= agreement < LEAST_AGREEMENT ? 0 : agreement;
  }
  return chance;
}

gboolean ks_problem_looks_discrete(const KsProblem *problem) {
  if (!problem->copies)
    return FALSE;
  gsize points = ks_problem_count_points(problem);
  g_autofree guint32 *sizes = g_new0(guint32, points);
  double distinct = 0, equal_pairs = 0, pairs = (double)points * (double)(points - 1) / 2;
  for (gsize point = 0; point < points; point++) {
    distinct += problem->copies[point] == point;
    equal_pairs += sizes[problem->copies[point]]++;
  }
  /* A handful of rows, each many times over, are categories however their columns are related. */
  return distinct * distinct < (double)points ||
         equal_pairs <= TOLERATED_EXCESS * pairs * estimate_coincidence(problem);
}
