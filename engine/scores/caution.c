#include "engine/scores/caution.h"

#include "engine/scores/baselines.h"

#include <math.h>

#define LARGEST_RATIO 0.8     /* Of the training error to the held-out error. */
#define LEAST_GAP 0.1         /* Between them, as a share of guessing's training error. */
#define STANDARD_ERRORS 2.5   /* Chance goes that far less than once in a hundred times. */
#define LEAST_HELD_OUT_ROWS 5 /* Fewer give no idea of their own spread. */

typedef struct {
  double count, mean, variance;
} Moments;

static Moments measure_losses(const double *losses, gsize begin, gsize end) {
  double count = 0, mean = 0, squares = 0;
  for (gsize point = begin; point < end; point++)
    if (!isnan(losses[point])) {
      double step = losses[point] - mean;
      mean += step / ++count;
      squares += step * (losses[point] - mean);
    }
  return (Moments){count, mean, count > 1 ? squares / (count - 1) : 0};
}

static gboolean is_beyond_chance(const KsProblem *problem, const double *losses) {
  gsize rows = problem->train->rows, points = ks_problem_count_points(problem);
  Moments training = measure_losses(losses, 0, rows), all = measure_losses(losses, 0, points);
  Moments held_out = measure_losses(losses, rows, points);
  if (held_out.count < LEAST_HELD_OUT_ROWS)
    return FALSE;
  /* The pooled variance is too small for a few large losses, and Welch's for a few equal ones. */
  double pooled = all.variance * (1 / training.count + 1 / held_out.count);
  double separate = training.variance / training.count + held_out.variance / held_out.count;
  return held_out.mean - training.mean > STANDARD_ERRORS * sqrt(fmax(pooled, separate));
}

gboolean ks_losses_show_overfitting(const KsProblem *problem, const double *losses) {
  KsErrors errors = ks_errors_average(problem, losses);
  return errors.training <= LARGEST_RATIO * errors.held_out &&
         errors.held_out - errors.training >= LEAST_GAP * ks_score_guessing(problem).training &&
         is_beyond_chance(problem, losses);
}

KsCaution ks_caution_find(const KsSnapshot *snapshot, KsErrors errors) {
  if (errors.overfit)
    return KS_CAUTION_OVERFIT;
  const KsSpec *spec = &snapshot->spec;
  gboolean saw_labels = spec->method->supervised && !(ks_spec_find(spec, "supervision") &&
                                                      ks_spec_get(spec, "supervision") == 0);
  return saw_labels && isnan(errors.held_out) ? KS_CAUTION_UNTESTED : KS_CAUTION_NONE;
}

const char *ks_caution_explain(KsCaution caution) {
  static const char *const explanations[] = {
      [KS_CAUTION_UNTESTED] = "This method saw the labels and nothing is held out, so its error "
                              "cannot be trusted. Hold out some rows to test it.",
      [KS_CAUTION_OVERFIT] = "Overfitting: the training error is far below the held-out error, by "
                             "more than chance. The picture flatters the training rows, so judge "
                             "it by the held-out ones.",
  };
  return explanations[caution];
}
