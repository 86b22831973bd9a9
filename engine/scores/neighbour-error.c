#include "engine/scores/neighbour-error.h"

#include "engine/scores/caution.h"
#include "engine/scores/plot-losses.h"

#include <math.h>

#define PASSING_EXACT_POINTS 4000
/* An error rate's standard error is at most 1.1 points from the first, and 0.35 from the second. */
#define PASSING_QUERIES 1000
#define LASTING_QUERIES 20000

/* The embedding's coordinates on a plane. New ones are left in `owned`. */
static const KsDense *get_plane(const KsEmbedding *embedding, const KsPlane *plane,
                                KsDense **owned) {
  const KsDense *all = embedding->coordinates;
  if (!plane || (!ks_embedding_has_more_axes(embedding) && plane->axes[0] != plane->axes[1]))
    return all;
  return *owned = ks_plane_project(ks_plane_within(plane, all->columns), all, FALSE);
}

gboolean ks_score_point_errors(KsContext *context, const KsEmbedding *embedding,
                               const KsPlane *plane, double *errors) {
  const KsLabels *labels = embedding->problem->labels;
  g_autoptr(KsDense) owned = NULL;
  gboolean sampled;
  if (!ks_plot_find_losses(context, embedding->problem, get_plane(embedding, plane, &owned),
                           G_MAXSIZE, errors, &sampled))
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

gboolean ks_score_plane_errors(KsContext *context, const KsEmbedding *embedding,
                               const KsPlane *plane, KsErrors *errors) {
  g_autoptr(KsDense) owned = NULL;
  return ks_score_errors(context, embedding->problem, get_plane(embedding, plane, &owned), errors);
}

gboolean ks_estimate_plane_errors(KsContext *context, const KsEmbedding *embedding,
                                  const KsPlane *plane, KsErrors *errors) {
  gsize points = embedding->coordinates->rows, queries = points;
  if ((embedding->preview || !embedding->finished) && points > PASSING_EXACT_POINTS)
    queries = PASSING_QUERIES;
  else if (points > KS_ERRORS_EXACT_POINTS)
    queries = LASTING_QUERIES;
  g_autoptr(KsDense) owned = NULL;
  return estimate_errors(context, embedding->problem, get_plane(embedding, plane, &owned), queries,
                         errors);
}
