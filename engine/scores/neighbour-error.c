#include "engine/scores/neighbour-error.h"

#include "engine/core/parallel.h"
#include "engine/scores/caution.h"
#include "engine/scores/tree.h"

#include <math.h>

typedef struct {
  const KsTree *tree;
  const KsDense *coordinates;
  const KsLabels *labels;
  double *losses; /* One a point; NaN where it is not scored. */
} Scoring;

double ks_label_loss(const KsLabels *labels, gsize a, gsize b) {
  if (labels->kind == KS_LABELS_CLASS)
    return labels->classes[a] != labels->classes[b];
  double gap = labels->numbers[a] - labels->numbers[b];
  return gap * gap;
}

static void score_points(gsize begin, gsize end, gpointer data) {
  const Scoring *scoring = data;
  for (gsize point = begin; point < end; point++) {
    guint32 nearest = KS_NO_ROW;
    if (ks_labels_has(scoring->labels, point))
      nearest = ks_tree_find_nearest(scoring->tree, ks_dense_row(scoring->coordinates, point),
                                     (guint32)point);
    scoring->losses[point] =
        nearest == KS_NO_ROW ? NAN : ks_label_loss(scoring->labels, point, nearest);
  }
}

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

KsErrors ks_errors_average(const KsProblem *problem, const double *losses) {
  KsLabelKind kind = problem->labels->kind;
  gsize rows = problem->train->rows;
  return (KsErrors){average_losses(kind, losses, 0, rows),
                    average_losses(kind, losses, rows, ks_problem_count_points(problem)), FALSE};
}

static KsTree *index_labelled_rows(KsContext *context, const KsLabels *labels,
                                   const KsDense *coordinates) {
  gsize count;
  g_autofree guint32 *rows = ks_labels_list_rows(labels, 0, labels->count, &count);
  return ks_tree_new(context, coordinates, rows, count);
}

gboolean ks_score_errors(KsContext *context, const KsProblem *problem, const KsDense *coordinates,
                         KsErrors *errors) {
  gsize points = ks_problem_count_points(problem);
  g_assert(coordinates->rows == points);
  *errors = KS_NO_ERRORS;
  if (problem->labels->kind == KS_LABELS_NONE)
    return TRUE;
  g_autoptr(KsTree) tree = index_labelled_rows(context, problem->train_labels, coordinates);
  if (!tree)
    return FALSE;
  g_autofree double *losses = g_new(double, points);
  Scoring scoring = {tree, coordinates, problem->labels, losses};
  /* Searches slow down as axes are added. */
  gsize grain = 1 + 1024 / (coordinates->columns * coordinates->columns);
  if (!ks_parallel_for(context, points, grain, score_points, &scoring))
    return FALSE;
  *errors = ks_errors_average(problem, losses);
  errors->overfit = ks_losses_show_overfitting(problem, losses);
  return TRUE;
}
