#include "engine/scores/uncertainty.h"

#include "engine/scores/neighbour-error.h"

#include <math.h>

#define CONFIDENCE 0.95
#define NORMAL_LIMIT 1.959964

/* P(|T| ≤ √freedom · tan(angle)): Abramowitz and Stegun, 26.7.3 and 26.7.4. */
static double find_coverage(double angle, gsize freedom) {
  gboolean is_odd = freedom % 2 == 1;
  double term = is_odd ? cos(angle) : 1, sum = 0;
  for (gsize power = freedom % 2; power + 2 <= freedom; power += 2) {
    sum += term;
    term *= pow(cos(angle), 2) * (double)(power + 1) / (double)(power + 2);
  }
  return is_odd ? (angle + sin(angle) * sum) / G_PI_2 : sin(angle) * sum;
}

double ks_student_limit(gsize freedom) {
  double low = 0, high = G_PI_2;
  for (int round = 0; round < 52; round++) {
    double middle = (low + high) / 2;
    *(find_coverage(middle, freedom) < CONFIDENCE ? &low : &high) = middle;
  }
  return sqrt((double)freedom) * tan(low);
}

KsEstimate ks_estimate_over_splits(const double *errors, const double *others, gsize count,
                                   double ratio) {
  double mean = 0, squares = 0;
  for (gsize i = 0; i < count; i++) {
    double value = errors[i] - (others ? others[i] : 0), step = value - mean;
    mean += step / (double)(i + 1);
    squares += step * (value - mean);
  }
  double half = count < 2 ? NAN
                          : ks_student_limit(count - 1) *
                                sqrt(squares / (double)(count - 1) * (1 / (double)count + ratio));
  return (KsEstimate){mean, mean - half, mean + half};
}

KsDense *ks_score_losses(KsContext *context, const KsEmbedding *embedding) {
  g_autoptr(KsDense) losses = ks_dense_new(1, embedding->coordinates->rows);
  if (!ks_score_point_errors(context, embedding, NULL, losses->values))
    return NULL;
  for (gsize point = 0; embedding->problem->labels->numbers && point < losses->columns; point++)
    losses->values[point] *= losses->values[point];
  return g_steal_pointer(&losses);
}

/* For losses of 0 and 1, this is McNemar's test with its correction for continuity. */
static gboolean loses_on_rows(const double *losses, const double *best, gsize count) {
  double sum = 0, squares = 0, largest = 0;
  for (gsize row = 0; row < count; row++) {
    double difference = losses[row] - best[row];
    if (isnan(difference))
      continue;
    sum += difference;
    squares += difference * difference;
    largest = fmax(largest, difference);
  }
  return sum - largest > NORMAL_LIMIT * sqrt(squares);
}

static double average(const double *values, gsize count) {
  double sum = 0, known = 0;
  for (gsize i = 0; values && i < count; i++) {
    sum += isnan(values[i]) ? 0 : values[i];
    known += !isnan(values[i]);
  }
  return known > 0 ? sum / known : NAN;
}

gssize ks_standings_find(const double *const *values, gsize methods, gsize count, double ratio,
                         KsStanding *standings) {
  gssize best = -1;
  gsize rivals = 0, tied = 0;
  double least = INFINITY;
  for (gsize i = 0; i < methods; i++) {
    double mean = average(values[i], count);
    standings[i] = isnan(mean) ? KS_STANDING_NONE : KS_STANDING_TIED;
    rivals += !isnan(mean);
    best = mean < least ? (gssize)i : best;
    least = fmin(least, mean);
  }
  for (gsize i = 0; best >= 0 && i < methods; i++) {
    if (standings[i] &&
        (ratio > 0 ? ks_estimate_over_splits(values[i], values[best], count, ratio).low > 0
                   : loses_on_rows(values[i], values[best], count)))
      standings[i] = KS_STANDING_NONE;
    tied += standings[i] == KS_STANDING_TIED;
  }
  if (best >= 0 && tied == 1)
    standings[best] = rivals > 1 ? KS_STANDING_BEST : KS_STANDING_NONE;
  return best;
}
