#include "engine/scores/confusion.h"

#include "engine/core/parallel.h"
#include "engine/scores/tree.h"

/* Enough to look past a row's own copies. */
#define MOST_NEAR 64
#define GRAIN 256

typedef struct {
  KsConfusion *confusion;
  const KsDense *places;
  const KsTree *tree;
} Search;

static void clear_confusion(gpointer data) {
  KsConfusion *confusion = data;
  ks_shared_unref(confusion->embedding);
  ks_shared_unref(confusion->counts);
  g_free(confusion->guesses);
}

static gint32 guess(const Search *search, gsize point) {
  const KsProblem *problem = search->confusion->embedding->problem;
  const guint32 *copies = problem->discrete ? NULL : problem->copies;
  KsNearSite near[MOST_NEAR];
  gsize found = ks_tree_find_nearest(search->tree, ks_dense_row(search->places, point),
                                     copies ? MOST_NEAR : 2, near);
  for (gsize i = 0; i < found; i++)
    if (near[i].site != point && !(copies && copies[near[i].site] == copies[point]))
      return problem->labels->classes[near[i].site];
  return KS_UNLABELLED;
}

static void guess_points(gsize begin, gsize end, gpointer data) {
  const Search *search = data;
  const KsProblem *problem = search->confusion->embedding->problem;
  for (gsize point = begin; point < end; point++) {
    gboolean counts = (point >= problem->train->rows) == search->confusion->held_out &&
                      ks_vote_is_held_on(problem, point);
    search->confusion->guesses[point] = counts ? guess(search, point) : KS_UNLABELLED;
  }
}

KsConfusion *ks_confusion_new(KsContext *context, const KsEmbedding *embedding,
                              const KsPlane *plane) {
  const KsProblem *problem = embedding->problem;
  const KsLabels *labels = problem->labels;
  gsize labelled;
  g_autofree guint32 *known = ks_labels_list_rows(labels, 0, problem->train->rows, &labelled);
  g_autoptr(KsDense) places = ks_plane_project(plane, embedding->coordinates, FALSE);
  g_autoptr(KsTree) tree = ks_tree_new(context, places, known, labelled);
  g_autoptr(KsConfusion) confusion = ks_shared_new(sizeof *confusion, clear_confusion);
  *confusion = (KsConfusion){ks_shared_ref(embedding), problem->test->rows > 0,
                             g_new0(gint32, labels->count),
                             ks_dense_new(labels->class_count, labels->class_count)};
  if (!tree || !ks_parallel_for(context, labels->count, GRAIN, guess_points,
                                &(Search){confusion, places, tree}))
    return NULL;
  for (gsize point = 0; point < labels->count; point++)
    if (confusion->guesses[point] != KS_UNLABELLED)
      ks_dense_row(confusion->counts, labels->classes[point])[confusion->guesses[point]]++;
  return g_steal_pointer(&confusion);
}
