#include "engine/scores/caution.h"

#include "engine/core/fairness.h"

#include <math.h>

#define LARGEST_RATIO 0.8     /* Of the training error to the held-out error. */
#define LEAST_GAP 0.1         /* Between them, as a share of guessing's training error. */
#define STANDARD_ERRORS 2.5   /* Chance goes that far less than once in a hundred times. */
#define SIGNIFICANCE 0.006    /* The same chance, for the exact test. */
#define LEAST_HELD_OUT_ROWS 5 /* Fewer give no idea of their own spread. */
#define FLATTERING_GAP 0.05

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

/* Fisher's exact test: whether so many of the mistakes would rarely fall on the held-out rows. Each
 * chance is relative to the observed table's, so one sum may overflow, to the right answer. */
static gboolean has_excess_mistakes(Moments training, Moments held_out) {
  double seen = round(held_out.mean * held_out.count), rows = held_out.count;
  double mistakes = seen + round(training.mean * training.count);
  double spare = training.count - mistakes, tail = 1, below = 0, chance = 1;
  for (gsize more = (gsize)seen; (double)more < fmin(rows, mistakes); more++) {
    double x = (double)more;
    tail += chance *= (mistakes - x) * (rows - x) / ((x + 1) * (spare + x + 1));
  }
  chance = 1;
  for (gsize fewer = (gsize)seen; (double)fewer > fmax(0, -spare); fewer--) {
    double x = (double)fewer;
    below += chance *= x * (spare + x) / ((mistakes - x + 1) * (rows - x + 1));
  }
  return tail < SIGNIFICANCE * (tail + below);
}

static gboolean is_beyond_chance(const KsProblem *problem, const double *losses) {
  gsize rows = problem->train->rows, points = ks_problem_count_points(problem);
  Moments training = measure_losses(losses, 0, rows), all = measure_losses(losses, 0, points);
  Moments held_out = measure_losses(losses, rows, points);
  if (problem->labels->kind == KS_LABELS_CLASS)
    return has_excess_mistakes(training, held_out);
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

static gboolean is_flattered(const KsEmbedding *embedding, KsErrors errors) {
  if (!ks_spec_places_by_neighbours(&embedding->spec))
    return FALSE;
  return embedding->problem->labels->kind == KS_LABELS_CLASS
             ? errors.held_out < errors.training - FLATTERING_GAP
             : errors.held_out < LARGEST_RATIO * errors.training;
}

static gboolean saw_labels(const KsSpec *spec) {
  return spec->method->supervised && !ks_spec_is_fair(spec) &&
         !(ks_spec_find(spec, "supervision") && ks_spec_get(spec, "supervision") == 0);
}

KsCaution ks_caution_find(const KsEmbedding *embedding, KsErrors errors) {
  if (errors.overfit)
    return KS_CAUTION_OVERFIT;
  if (is_flattered(embedding, errors))
    return KS_CAUTION_FLATTERED;
  return saw_labels(&embedding->spec) && isnan(errors.held_out) ? KS_CAUTION_UNTESTED
                                                                : KS_CAUTION_NONE;
}

KsCaution ks_caution_find_in_picture(const KsEmbedding *embedding, KsErrors plane, KsErrors all) {
  return plane.overfit ? KS_CAUTION_OVERFIT : ks_caution_find(embedding, all);
}

const char *ks_caution_get_name(KsCaution caution) {
  static const char *const names[] = {[KS_CAUTION_UNTESTED] = "untested",
                                      [KS_CAUTION_OVERFIT] = "overfit",
                                      [KS_CAUTION_FLATTERED] = "flattered"};
  return names[caution];
}

const char *ks_caution_explain(KsCaution caution) {
  static const char *const explanations[] = {
      [KS_CAUTION_UNTESTED] = "This method saw the labels and nothing is held out, so its error "
                              "cannot be trusted. Hold out some rows to test it.",
      [KS_CAUTION_OVERFIT] = "Overfitting: the training error is far below the held-out error, by "
                             "more than chance. The picture flatters the training rows, so judge "
                             "it by the held-out ones.",
      [KS_CAUTION_FLATTERED] = "The held-out rows were placed beside their neighbours in the data, "
                               "which flatters this layout. Judge it by the training error.",
  };
  return explanations[caution];
}
