#include "engine/scores/baselines.h"

#include "engine/core/cache.h"
#include "engine/core/random.h"
#include "engine/routines/neighbours/neighbours.h"
#include "engine/scores/vote.h"
#include "engine/theory/hsic.h"

#include <math.h>

/* Rows are sampled beyond this many multiplications, which take about a second. */
#define SEARCH_BUDGET 2e10
#define LEAST_PAIR_COST 100
#define LEAST_QUERIES 1000
#define MOST_TIES 48

typedef struct {
  const KsProblem *problem;
  const KsVoters *voters;
  const KsMatrix *known; /* A row for each site, */
  const guint32 *sites;  /* and their numbers. */
  double *losses;
  gsize sampled;
} Search;

static gsize count_affordable_queries(const KsMatrix *known) {
  gsize entries = known->starts ? known->starts[known->rows] : known->rows * known->columns;
  double cost = (double)MAX(entries, LEAST_PAIR_COST * known->rows);
  return MAX((gsize)(SEARCH_BUDGET / cost / LEAST_QUERIES), 1) * LEAST_QUERIES;
}

/* Scores the labelled rows of `part`, whose first row is the point `first`. */
static gboolean search_part(KsContext *context, Search *search, const KsMatrix *part, gsize first) {
  const KsLabels *labels = search->problem->labels;
  gsize labelled;
  g_autofree guint32 *listed = ks_labels_list_rows(labels, first, first + part->rows, &labelled);
  gsize count = MIN(labelled, count_affordable_queries(search->known));
  if (count == 0)
    return TRUE;
  if (count < labelled)
    search->sampled = count;
  KsRandom random = ks_random_new(search->problem->seed, "original space", first);
  g_autofree guint32 *rows = ks_random_sample(&random, labelled, count);
  for (gsize i = 0; i < count; i++)
    rows[i] = listed[rows[i]] - (guint32)first;
  g_autoptr(KsMatrix) queries = ks_matrix_select_rows(part, rows, count);
  gsize wanted = ks_vote_count_sites(search->problem);
  /* Only discrete data has many ties, and a longer list slows the search. */
  wanted = search->problem->discrete ? MOST_TIES : wanted + 2;
  g_autoptr(KsNeighbours) found =
      ks_neighbours_get(context, queries, search->known, KS_METRIC_EUCLIDEAN, wanted);
  if (!found)
    return FALSE;
  for (gsize i = 0; i < count; i++) {
    const KsNeighbour *neighbours = ks_neighbours_of(found, i);
    KsNearSite nearest[MOST_TIES];
    for (gsize k = 0; k < found->count; k++)
      nearest[k] = (KsNearSite){neighbours[k].squared_distance, search->sites[neighbours[k].row]};
    gsize point = first + rows[i];
    if (ks_vote_is_held_on(search->problem, point))
      ks_vote(search->voters, point, nearest, found->count, &search->losses[point]);
  }
  return TRUE;
}

/* One of each set of equal, labelled training rows. They are shuffled, since a search keeps the
 * earliest of those that tie and a file may be sorted by its label. */
static guint32 *list_sites(const KsProblem *problem, gsize *count) {
  const KsLabels *labels = problem->train_labels;
  g_autofree guint8 *is_site = g_new0(guint8, labels->count + 1);
  for (gsize row = 0; row < labels->count; row++)
    if (ks_labels_has(labels, row))
      is_site[problem->copies ? problem->copies[row] : row] = TRUE;
  KsRandom random = ks_random_new(problem->seed, "sites", 0);
  guint32 *sites = ks_random_permutation(&random, labels->count);
  *count = 0;
  for (gsize i = 0; i < labels->count; i++)
    if (is_site[sites[i]])
      sites[(*count)++] = sites[i];
  return sites;
}

static gboolean score_original(KsContext *context, const KsProblem *problem,
                               KsBaselines *baselines) {
  const KsMatrix *train = problem->train;
  gsize count;
  g_autofree guint32 *sites = problem->copies
                                  ? list_sites(problem, &count)
                                  : ks_labels_list_rows(problem->labels, 0, train->rows, &count);
  g_autoptr(KsMatrix) known = count < train->rows || problem->copies
                                  ? ks_matrix_select_rows(train, sites, count)
                                  : ks_shared_ref(train);
  g_autofree double *losses = g_new(double, problem->labels->count);
  for (gsize point = 0; point < problem->labels->count; point++)
    losses[point] = NAN;
  g_autoptr(KsVoters) voters = count ? ks_voters_new(problem, problem->copies) : NULL;
  Search search = {problem, voters, known, sites, losses, 0};
  if (count && !(search_part(context, &search, train, 0) &&
                 search_part(context, &search, problem->test, train->rows)))
    return FALSE;
  baselines->original = ks_errors_average(problem, losses);
  baselines->sampled = search.sampled;
  return TRUE;
}

static gpointer build_baselines(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const KsProblem *problem = arguments;
  KsBaselines baselines = {.guessing = ks_score_guessing(problem)};
  if (!score_original(context, problem, &baselines) ||
      !ks_hsic_score(context, problem, NULL, &baselines.hsic, &baselines.hsic_sampled))
    return NULL;
  *bytes = sizeof baselines;
  KsBaselines *shared = ks_shared_new(sizeof baselines, NULL);
  *shared = baselines;
  return shared;
}

gboolean ks_score_baselines(KsContext *context, const KsProblem *problem, KsBaselines *baselines) {
  static const KsStage stage = {"Scoring the original space", build_baselines};
  KsBaselines *cached =
      ks_stage_get(context, &stage, problem, "%u %u %u %" G_GUINT64_FORMAT, problem->train->id,
                   problem->test->id, problem->labels->id, problem->seed);
  if (!cached)
    return FALSE;
  *baselines = *cached;
  ks_shared_unref(cached);
  return TRUE;
}
