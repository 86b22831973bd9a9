#include "engine/scores/plot-losses.h"

#include "engine/core/copies.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/scores/tree.h"

#include <math.h>
#include <string.h>

/* Merging coincident points costs more than a frame's search, so it waits for ties this large. */
#define MOST_UNMERGED_SITES 48
#define MOST_SITES 1024

typedef struct {
  const KsProblem *problem;
  const KsDense *coordinates;
  const guint32 *queries;
  gsize query_count;
  gboolean sampled;
  double *losses;

  const KsTree *tree;
  const KsVoters *voters;
  gboolean merged;
  atomic_bool crowded; /* A search met too many ties among unmerged points. */
} Scoring;

static gboolean score_point(const Scoring *scoring, guint32 point) {
  gsize most = scoring->merged ? MOST_SITES : MOST_UNMERGED_SITES;
  KsNearSite nearest[MOST_SITES];
  for (gsize wanted = ks_vote_count_sites(scoring->problem);; wanted = MIN(4 * wanted, most)) {
    gsize found = ks_tree_find_nearest(scoring->tree, ks_dense_row(scoring->coordinates, point),
                                       wanted, nearest);
    if (ks_vote(scoring->voters, point, nearest, found, &scoring->losses[point]) || found < wanted)
      return TRUE;
    if (wanted == most)
      return scoring->merged;
  }
}

static void score_points(gsize begin, gsize end, gpointer data) {
  Scoring *scoring = data;
  for (gsize i = begin; i < end && !scoring->crowded; i++)
    if (ks_vote_is_held_on(scoring->problem, scoring->queries[i]) &&
        !score_point(scoring, scoring->queries[i]))
      scoring->crowded = TRUE;
}

static gboolean hold_votes(KsContext *context, Scoring *scoring, const guint32 *rows, gsize count,
                           const guint32 *sites) {
  g_autoptr(KsTree) tree = (scoring->sampled ? ks_tree_new_coarse : ks_tree_new)(
      context, scoring->coordinates, rows, count);
  if (!tree)
    return FALSE;
  g_autoptr(KsVoters) voters = ks_voters_new(scoring->problem, sites);
  scoring->tree = tree;
  scoring->voters = voters;
  scoring->merged = sites != NULL;
  scoring->crowded = FALSE;
  /* Searches slow down as axes are added. */
  gsize grain = 1 + 1024 / (scoring->coordinates->columns * scoring->coordinates->columns);
  return ks_parallel_for(context, scoring->query_count, grain, score_points, scoring);
}

static guint64 hash_place(const double *place, gsize dims) {
  KsRandom mixer = {0};
  for (gsize axis = 0; axis < dims; axis++) {
    double value = place[axis] + 0.0; /* Minus zero becomes zero. */
    guint64 bits;
    memcpy(&bits, &value, sizeof bits);
    mixer.state ^= bits;
    mixer.state = ks_random_bits(&mixer);
  }
  return mixer.state;
}

static gboolean coincide(const KsDense *coordinates, gsize a, gsize b) {
  for (gsize axis = 0; axis < coordinates->columns; axis++)
    if (ks_dense_row(coordinates, a)[axis] != ks_dense_row(coordinates, b)[axis])
      return FALSE;
  return TRUE;
}

/* Gives each listed row the first at its place as its site, and keeps only those in the list. */
static gsize merge_rows(const KsDense *coordinates, guint32 *rows, gsize count, guint32 *sites) {
  gsize mask = ((gsize)2 << g_bit_storage(count)) - 1, kept = 0;
  g_autofree guint32 *slots = memset(g_new(guint32, mask + 1), 0xff, (mask + 1) * sizeof *slots);
  for (gsize i = 0; i < count; i++) {
    guint32 row = rows[i];
    gsize slot = hash_place(ks_dense_row(coordinates, row), coordinates->columns) & mask;
    while (slots[slot] != KS_NO_ROW && !coincide(coordinates, slots[slot], row))
      slot = (slot + 1) & mask;
    if (slots[slot] == KS_NO_ROW)
      slots[slot] = rows[kept++] = row;
    sites[row] = slots[slot];
  }
  return kept;
}

static gboolean hold_merged_votes(KsContext *context, Scoring scoring, guint32 *rows, gsize count) {
  const KsProblem *problem = scoring.problem;
  const KsDense *given = scoring.coordinates;
  g_autoptr(KsDense) gathered = ks_dense_new(given->rows, given->columns);
  memcpy(gathered->values, given->values, ks_dense_size(given));
  /* Only their order or their labels can have drawn equal rows apart. */
  ks_copies_gather(problem->copies, problem->train->rows, gathered);
  scoring.coordinates = gathered;
  g_autofree guint32 *sites = g_new0(guint32, problem->train->rows + 1);
  count = merge_rows(gathered, rows, count, sites);
  return hold_votes(context, &scoring, rows, count, sites);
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

gboolean ks_plot_find_losses(KsContext *context, const KsProblem *problem,
                             const KsDense *coordinates, gsize queries, double *losses,
                             gboolean *sampled) {
  gsize rows = problem->train->rows, points = ks_problem_count_points(problem), labelled;
  g_assert(coordinates->rows == points);
  g_autofree guint32 *known = ks_labels_list_rows(problem->train_labels, 0, rows, &labelled);
  /* Where few points have labels, more must be drawn to find as many that do. */
  queries = MIN(points, MIN(queries, points) * rows / MAX(labelled, 1));
  g_autofree guint32 *chosen = g_new(guint32, MIN(points, 2 * queries));
  gsize count = choose_queries(problem, 0, rows, queries, chosen);
  count += choose_queries(problem, rows, points, queries, chosen + count);
  *sampled = count < points;
  for (gsize point = 0; point < points; point++)
    losses[point] = NAN;

  Scoring scoring = {problem, coordinates, chosen, count, *sampled, .losses = losses};
  if (!problem->copies) {
    if (!hold_votes(context, &scoring, known, labelled, NULL))
      return FALSE;
    if (!scoring.crowded)
      return TRUE;
  }
  return hold_merged_votes(context, scoring, known, labelled);
}
