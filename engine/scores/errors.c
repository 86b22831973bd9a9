#include "engine/scores/errors.h"

#include "engine/scores/vote.h"

static double average_losses(KsLabelKind kind, const double *losses, gsize begin, gsize end) {
  double sum = 0, count = 0;
  for (gsize point = begin; point < end; point++)
    if (!isnan(losses[point])) {
      sum += losses[point];
      count++;
    }
  if (count == 0)
    return NAN;
  return kind == KS_LABELS_CLASS ? sum / count : sqrt(sum / count);
}

static double measure_held_out_r2(const KsProblem *problem, const double *losses) {
  const double *numbers = problem->labels->numbers;
  double count = 0, mean = 0, squares = 0, missed = 0;
  for (gsize point = problem->train->rows; numbers && point < problem->labels->count; point++)
    if (!isnan(losses[point])) {
      double step = numbers[point] - mean;
      mean += step / ++count;
      squares += step * (numbers[point] - mean);
      missed += losses[point];
    }
  return squares > 0 ? 1 - missed / squares : NAN;
}

KsErrors ks_errors_average(const KsProblem *problem, const double *losses) {
  KsLabelKind kind = problem->labels->kind;
  gsize rows = problem->train->rows;
  return (KsErrors){average_losses(kind, losses, 0, rows),
                    average_losses(kind, losses, rows, ks_problem_count_points(problem)),
                    .held_out_r2 = measure_held_out_r2(problem, losses)};
}

static double find_guess(const KsLabels *labels) {
  g_autofree gsize *sizes = g_new0(gsize, labels->class_count + 1);
  double sum = 0, count = 0;
  for (gsize row = 0; row < labels->count; row++) {
    if (!ks_labels_has(labels, row))
      continue;
    count++;
    if (labels->kind == KS_LABELS_CLASS)
      sizes[labels->classes[row]]++;
    else
      sum += labels->numbers[row];
  }
  gsize commonest = 0;
  for (gsize i = 1; i < labels->class_count; i++)
    commonest = sizes[i] > sizes[commonest] ? i : commonest;
  return count == 0 ? NAN : labels->kind == KS_LABELS_CLASS ? (double)commonest : sum / count;
}

KsErrors ks_score_guessing(const KsProblem *problem) {
  const KsLabels *labels = problem->labels;
  double guess = find_guess(problem->train_labels);
  g_autofree double *losses = g_new0(double, labels->count);
  for (gsize point = 0; point < labels->count; point++)
    losses[point] = isnan(guess) || !ks_vote_is_held_on(problem, point) ? NAN
                    : labels->kind == KS_LABELS_CLASS ? labels->classes[point] != (gint32)guess
                                                      : pow(labels->numbers[point] - guess, 2);
  return ks_errors_average(problem, losses);
}
