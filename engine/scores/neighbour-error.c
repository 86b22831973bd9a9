#include "engine/scores/neighbour-error.h"

#include "engine/scores/caution.h"
#include "engine/scores/plot-losses.h"

#include <math.h>

#define PASSING_EXACT_POINTS 10000
/* An error rate's standard error is at most 1.1 points from the first, and 0.35 from the second. */
#define PASSING_QUERIES 2000
#define LASTING_QUERIES 20000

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

/* The snapshot's coordinates on those axes. A new plane is left in `owned`. */
static const KsDense *get_plane(const KsSnapshot *snapshot, const gsize *axes, KsDense **owned) {
  const KsDense *all = snapshot->coordinates;
  if (!axes || (!ks_snapshot_has_more_axes(snapshot) && axes[0] != axes[1]))
    return all;
  gboolean present = MAX(axes[0], axes[1]) < all->columns;
  *owned = ks_dense_new(all->rows, 2);
  for (gsize point = 0; point < all->rows; point++)
    for (gsize k = 0; k < MIN(2, all->columns); k++)
      ks_dense_row(*owned, point)[k] = ks_dense_row(all, point)[present ? axes[k] : k];
  return *owned;
}

gboolean ks_score_point_errors(KsContext *context, const KsSnapshot *snapshot, const gsize *axes,
                               double *errors) {
  const KsLabels *labels = snapshot->problem->labels;
  g_autoptr(KsDense) plane = NULL;
  gboolean sampled;
  if (!ks_plot_find_losses(context, snapshot->problem, get_plane(snapshot, axes, &plane), G_MAXSIZE,
                           errors, &sampled))
    return FALSE;
  for (gsize point = 0; labels->numbers && point < labels->count; point++)
    errors[point] = sqrt(errors[point]);
  return TRUE;
}

static gboolean estimate_errors(KsContext *context, const KsProblem *problem,
                                const KsDense *coordinates, gsize queries, KsErrors *errors) {
  *errors = KS_NO_ERRORS;
  if (problem->labels->kind == KS_LABELS_NONE)
    return TRUE;
  g_autofree double *losses = g_new(double, ks_problem_count_points(problem));
  gboolean sampled;
  if (!ks_plot_find_losses(context, problem, coordinates, queries, losses, &sampled))
    return FALSE;
  *errors = ks_errors_average(problem, losses);
  errors->overfit = ks_losses_show_overfitting(problem, losses);
  errors->estimated = sampled;
  return TRUE;
}

gboolean ks_score_errors(KsContext *context, const KsProblem *problem, const KsDense *coordinates,
                         KsErrors *errors) {
  return estimate_errors(context, problem, coordinates, G_MAXSIZE, errors);
}

gboolean ks_score_plane_errors(KsContext *context, const KsSnapshot *snapshot, const gsize *axes,
                               KsErrors *errors) {
  g_autoptr(KsDense) plane = NULL;
  return ks_score_errors(context, snapshot->problem, get_plane(snapshot, axes, &plane), errors);
}

gboolean ks_score_frame_errors(KsContext *context, const KsSnapshot *snapshot, const gsize *axes,
                               KsErrors *errors) {
  gsize points = snapshot->coordinates->rows, queries = points;
  if ((snapshot->preview || !snapshot->finished) && points > PASSING_EXACT_POINTS)
    queries = PASSING_QUERIES;
  else if (points > KS_ERRORS_EXACT_POINTS)
    queries = LASTING_QUERIES;
  g_autoptr(KsDense) plane = NULL;
  return estimate_errors(context, snapshot->problem, get_plane(snapshot, axes, &plane), queries,
                         errors);
}
