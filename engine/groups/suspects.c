#include "engine/groups/suspects.h"

#include "engine/core/fairness.h"
#include "engine/core/parallel.h"
#include "engine/routines/neighbours/graph.h"
#include "engine/routines/neighbours/walk.h"

#include <stdlib.h>

#define PERPLEXITY 20
/* Added to the chance of staying, so that a row among one other class ranks above one among many.
 */
#define BENEFIT_OF_DOUBT 0.02
/* A step must be able to stay within a class of the usual size. */
#define SHARE_OF_A_CLASS 0.33
#define GRAIN 256

typedef struct {
  const KsLabels *labels;
  const guint32 *points; /* Of the rows that were searched. */
  const KsNeighbours *neighbours;
  const KsMatrix *ties;
  KsSuspects *suspects;
} Work;

static void judge_rows(gsize begin, gsize end, gpointer data) {
  const Work *work = data;
  const gint32 *classes = work->labels->classes;
  g_autofree double *chances = g_new0(double, work->labels->class_count);
  for (gsize row = begin; row < end; row++) {
    KsRow ties = ks_matrix_row(work->ties, row);
    KsSuspect *suspect = &work->suspects->entries[row];
    *suspect = (KsSuspect){.point = work->points[row], .suggested = KS_UNLABELLED};
    gint32 own = classes[suspect->point];
    double total = 0, best = 0;
    for (gsize k = 0; k < ties.count; k++) {
      gint32 other = classes[work->points[ks_row_column(ties, k)]];
      chances[other] += ties.values[k];
      total += ties.values[k];
      if (other != own && chances[other] > best) {
        best = chances[other];
        suspect->suggested = other;
      }
    }
    suspect->share = (float)(best / total);
    suspect->score =
        best > 0 ? (float)(best / (best + chances[own] + BENEFIT_OF_DOUBT * total)) : 0;
    for (gsize k = 0; k < ties.count; k++)
      chances[classes[work->points[ks_row_column(ties, k)]]] = 0;
    for (gsize k = 0; k < work->suspects->neighbour_count; k++)
      suspect->neighbours[k] = work->points[ks_neighbours_of(work->neighbours, row)[k].row];
  }
}

static int compare_suspects(const void *first, const void *second) {
  const KsSuspect *a = first, *b = second;
  if (a->score != b->score)
    return a->score > b->score ? -1 : 1;
  return (a->point > b->point) - (a->point < b->point);
}

static void clear_suspects(gpointer data) {
  g_free(((KsSuspects *)data)->entries);
}

KsSuspects *ks_suspects_find(KsContext *context, const KsProblem *problem) {
  const KsLabels *labels = problem->labels;
  if (!labels->classes || !ks_labels_vary(labels)) {
    ks_context_fail(context, KS_ERROR_DATA,
                    "Finding suspect labels needs a label with at least two classes");
    return NULL;
  }
  gsize count;
  g_autofree guint32 *points = ks_labels_list_rows(labels, 0, labels->count, &count);
  g_autoptr(KsMatrix) all = ks_problem_get_all_rows(context, problem);
  if (!all)
    return NULL;
  g_autoptr(KsMatrix) rows =
      count == all->rows ? ks_shared_ref(all) : ks_matrix_select_rows(all, points, count);
  double usual = SHARE_OF_A_CLASS * (double)count / (double)labels->class_count;
  KsWalk walk = {KS_METRIC_EUCLIDEAN, CLAMP(usual, 1, PERPLEXITY), 0, FALSE, NULL};
  g_autoptr(KsMatrix) steps = ks_walk_get(context, rows, walk);
  g_autoptr(KsMatrix) ties = steps ? ks_graph_add_reverse(context, steps) : NULL;
  g_autoptr(KsNeighbours) neighbours =
      ties ? ks_neighbours_get_at_least(context, rows, walk.metric,
                                        ks_walk_count_searched(walk, rows->rows))
           : NULL;
  if (!neighbours)
    return NULL;
  g_autoptr(KsSuspects) suspects = ks_shared_new(sizeof *suspects, clear_suspects);
  *suspects =
      (KsSuspects){count, MIN(neighbours->count, KS_SUSPECT_NEIGHBOURS), g_new(KsSuspect, count)};
  Work work = {labels, points, neighbours, ties, suspects};
  if (!ks_parallel_for(context, count, GRAIN, judge_rows, &work))
    return NULL;
  qsort(suspects->entries, count, sizeof *suspects->entries, compare_suspects);
  while (suspects->count > 0 && suspects->entries[suspects->count - 1].score <= 0)
    suspects->count--;
  return g_steal_pointer(&suspects);
}
