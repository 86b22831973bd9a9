#include "engine/scores/disagreement.h"

#include "engine/core/parallel.h"
#include "engine/routines/neighbours/neighbours.h"
#include "engine/scores/tree.h"

#define GRAIN 256

/* One view's neighbours: in its features, or else in its embedding. */
typedef struct {
  const KsEmbedding *embedding;
  KsNeighbours *parts[2]; /* Of the training rows, and of the held-out ones. */
  KsTree *tree;
} View;

static void clear_view(View *view) {
  ks_shared_unref(view->parts[0]);
  ks_shared_unref(view->parts[1]);
  ks_shared_unref(view->tree);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(View, clear_view)

static gboolean open_view(KsContext *context, View *view, gboolean of_features, gsize count) {
  const KsProblem *problem = view->embedding->problem;
  if (!of_features) {
    g_autofree guint32 *rows = g_new(guint32, problem->train->rows);
    for (guint32 i = 0; i < problem->train->rows; i++)
      rows[i] = i;
    view->tree = ks_tree_new(context, view->embedding->coordinates, rows, problem->train->rows);
    return view->tree != NULL;
  }
  view->parts[0] =
      ks_neighbours_get(context, problem->train, problem->train, KS_METRIC_EUCLIDEAN, count);
  if (view->parts[0] && problem->test->rows)
    view->parts[1] =
        ks_neighbours_get(context, problem->test, problem->train, KS_METRIC_EUCLIDEAN, count);
  return view->parts[problem->test->rows > 0] != NULL;
}

static void list_nearest(const View *view, gsize point, gsize count, guint32 *rows) {
  gsize training = view->embedding->problem->train->rows;
  if (!view->tree) {
    const KsNeighbour *found = point < training
                                   ? ks_neighbours_of(view->parts[0], point)
                                   : ks_neighbours_of(view->parts[1], point - training);
    for (gsize k = 0; k < count; k++)
      rows[k] = found[k].row;
    return;
  }
  KsNearSite found[KS_DISAGREEMENT_ACQUAINTANCES + 1];
  gsize size = ks_tree_find_nearest(view->tree, ks_dense_row(view->embedding->coordinates, point),
                                    count + 1, found);
  for (gsize k = 0, kept = 0; k < size && kept < count; k++)
    if (found[k].site != point)
      rows[kept++] = found[k].site;
}

typedef struct {
  const View *a, *b;
  gsize near, far;
  double *shares;
} Comparison;

static gsize count_strangers(const Comparison *job, const guint32 *near, const guint32 *far) {
  gsize strangers = job->near;
  for (gsize i = 0; i < job->near; i++)
    for (gsize j = 0; j < job->far; j++)
      strangers -= near[i] == far[j];
  return strangers;
}

static void compare_points(gsize begin, gsize end, gpointer data) {
  const Comparison *job = data;
  guint32 a[KS_DISAGREEMENT_ACQUAINTANCES] = {0}, b[KS_DISAGREEMENT_ACQUAINTANCES] = {0};
  for (gsize point = begin; point < end; point++) {
    list_nearest(job->a, point, job->far, a);
    list_nearest(job->b, point, job->far, b);
    job->shares[point] =
        (double)(count_strangers(job, a, b) + count_strangers(job, b, a)) / (double)(2 * job->near);
  }
}

gboolean ks_score_disagreement(KsContext *context, const KsEmbedding *a, const KsEmbedding *b,
                               double *shares) {
  gsize most = MAX(a->problem->train->rows / 4, 1);
  gboolean of_features = ks_disagreement_is_of_features(a, b);
  g_auto(View) first = {.embedding = a}, second = {.embedding = b};
  Comparison job = {&first, &second, MIN(KS_DISAGREEMENT_NEIGHBOURS, most),
                    MIN(KS_DISAGREEMENT_ACQUAINTANCES, most), shares};
  if (a->problem->train->rows < 2)
    return ks_context_fail(context, KS_ERROR_DATA, "There are too few rows to compare");
  return open_view(context, &first, of_features, job.far) &&
         open_view(context, &second, of_features, job.far) &&
         ks_parallel_for(context, a->coordinates->rows, GRAIN, compare_points, &job);
}
