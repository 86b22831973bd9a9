#include "engine/scores/neighbour-error.h"

#include "engine/scores/caution.h"
#include "engine/scores/plot-losses.h"

#include <math.h>

#define PASSING_EXACT_POINTS 10000
/* An error rate's standard error is at most 1.1 points from the first, and 0.35 from the second. */
#define PASSING_QUERIES 2000
#define LASTING_QUERIES 20000

/* The embedding's coordinates on those axes. A new plane is left in `owned`. */
static const KsDense *get_plane(const KsEmbedding *embedding, const gsize *axes, KsDense **owned) {
  const KsDense *all = embedding->coordinates;
  if (!axes || (!ks_embedding_has_more_axes(embedding) && axes[0] != axes[1]))
    return all;
  gboolean present = MAX(axes[0], axes[1]) < all->columns;
  *owned = ks_dense_new(all->rows, 2);
  for (gsize point = 0; point < all->rows; point++)
    for (gsize k = 0; k < MIN(2, all->columns); k++)
      ks_dense_row(*owned, point)[k] = ks_dense_row(all, point)[present ? axes[k] : k];
  return *owned;
}

gboolean ks_score_point_errors(KsContext *context, const KsEmbedding *embedding, const gsize *axes,
                               double *errors) {
  const KsLabels *labels = embedding->problem->labels;
  g_autoptr(KsDense) plane = NULL;
  gboolean sampled;
  if (!ks_plot_find_losses(context, embedding->problem, get_plane(embedding, axes, &plane),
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

gboolean ks_score_plane_errors(KsContext *context, const KsEmbedding *embedding, const gsize *axes,
                               KsErrors *errors) {
  g_autoptr(KsDense) plane = NULL;
  return ks_score_errors(context, embedding->problem, get_plane(embedding, axes, &plane), errors);
}

gboolean ks_estimate_plane_errors(KsContext *context, const KsEmbedding *embedding,
                                  const gsize *axes, KsErrors *errors) {
  gsize points = embedding->coordinates->rows, queries = points;
  if ((embedding->preview || !embedding->finished) && points > PASSING_EXACT_POINTS)
    queries = PASSING_QUERIES;
  else if (points > KS_ERRORS_EXACT_POINTS)
    queries = LASTING_QUERIES;
  g_autoptr(KsDense) plane = NULL;
  return estimate_errors(context, embedding->problem, get_plane(embedding, axes, &plane), queries,
                         errors);
}
