#include "engine/scores/neighbour-error.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/scores/caution.h"
#include "engine/scores/tree.h"

#include <math.h>

#define PASSING_EXACT_POINTS 10000
/* An error rate's standard error is at most 1.1 points from the first, and 0.35 from the second. */
#define PASSING_QUERIES 2000
#define LASTING_QUERIES 20000

typedef double (*LossFunc)(const KsLabels *labels, gsize a, gsize b);

typedef struct {
  const KsTree *tree;
  const KsDense *coordinates;
  const KsLabels *labels;
  const guint32 *queries;
  LossFunc loss;
  double *losses; /* One a point; NaN where it is not scored. */
} Scoring;

double ks_label_loss(const KsLabels *labels, gsize a, gsize b) {
  if (labels->kind == KS_LABELS_CLASS)
    return labels->classes[a] != labels->classes[b];
  double gap = labels->numbers[a] - labels->numbers[b];
  return gap * gap;
}

static double measure_gap(const KsLabels *labels, gsize a, gsize b) {
  return labels->kind == KS_LABELS_CLASS ? ks_label_loss(labels, a, b)
                                         : fabs(labels->numbers[a] - labels->numbers[b]);
}

static void score_points(gsize begin, gsize end, gpointer data) {
  const Scoring *scoring = data;
  for (gsize i = begin; i < end; i++) {
    guint32 point = scoring->queries[i], nearest = KS_NO_ROW;
    if (ks_labels_has(scoring->labels, point))
      nearest =
          ks_tree_find_nearest(scoring->tree, ks_dense_row(scoring->coordinates, point), point);
    scoring->losses[point] =
        nearest == KS_NO_ROW ? NAN : scoring->loss(scoring->labels, point, nearest);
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
                    average_losses(kind, losses, rows, ks_problem_count_points(problem)), FALSE,
                    FALSE};
}

/* Of the points from `begin` up to `end`, one from each of `wanted` equal stretches. */
static gsize choose_queries(const KsProblem *problem, gsize begin, gsize end, gsize wanted,
                            guint32 *queries) {
  gsize count = MIN(wanted, end - begin);
  KsRandom random = ks_random_new(problem->seed, "error queries", begin);
  for (gsize i = 0, first = begin; i < count; i++) {
    gsize next = begin + (end - begin) * (i + 1) / count;
    queries[i] = (guint32)first + ks_random_below(&random, (guint32)(next - first));
    first = next;
  }
  return count;
}

/* Scores at most `queries` training points and as many held-out ones, and says if any is left out.
 */
static gboolean find_losses(KsContext *context, const KsProblem *problem,
                            const KsDense *coordinates, gsize queries, LossFunc loss,
                            double *losses, gboolean *sampled) {
  gsize rows = problem->train->rows, points = ks_problem_count_points(problem), labelled;
  g_assert(coordinates->rows == points);
  g_autofree guint32 *known = ks_labels_list_rows(problem->train_labels, 0, rows, &labelled);
  /* Where few points have labels, more must be drawn to find as many that do. */
  queries = MIN(points, MIN(queries, points) * rows / MAX(labelled, 1));
  g_autofree guint32 *chosen = g_new(guint32, MIN(points, 2 * queries));
  gsize count = choose_queries(problem, 0, rows, queries, chosen);
  count += choose_queries(problem, rows, points, queries, chosen + count);
  *sampled = count < points;

  g_autoptr(KsTree) tree =
      (*sampled ? ks_tree_new_coarse : ks_tree_new)(context, coordinates, known, labelled);
  if (!tree)
    return FALSE;
  for (gsize point = 0; point < points; point++)
    losses[point] = NAN;
  Scoring scoring = {tree, coordinates, problem->labels, chosen, loss, losses};
  /* Searches slow down as axes are added. */
  gsize grain = 1 + 1024 / (coordinates->columns * coordinates->columns);
  return ks_parallel_for(context, count, grain, score_points, &scoring);
}

gboolean ks_score_point_errors(KsContext *context, const KsSnapshot *snapshot, double *errors) {
  gboolean sampled;
  return find_losses(context, snapshot->problem, snapshot->coordinates, G_MAXSIZE, measure_gap,
                     errors, &sampled);
}

static gboolean estimate_errors(KsContext *context, const KsProblem *problem,
                                const KsDense *coordinates, gsize queries, KsErrors *errors) {
  *errors = KS_NO_ERRORS;
  if (problem->labels->kind == KS_LABELS_NONE)
    return TRUE;
  g_autofree double *losses = g_new(double, ks_problem_count_points(problem));
  gboolean sampled;
  if (!find_losses(context, problem, coordinates, queries, ks_label_loss, losses, &sampled))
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

gboolean ks_score_frame_errors(KsContext *context, const KsSnapshot *snapshot, KsErrors *errors) {
  gsize points = snapshot->coordinates->rows, queries = points;
  if ((snapshot->preview || !snapshot->finished) && points > PASSING_EXACT_POINTS)
    queries = PASSING_QUERIES;
  else if (points > KS_ERRORS_EXACT_POINTS)
    queries = LASTING_QUERIES;
  return estimate_errors(context, snapshot->problem, snapshot->coordinates, queries, errors);
}
