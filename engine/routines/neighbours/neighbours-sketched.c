#include "engine/routines/neighbours/neighbours-search.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/routines/neighbours/cells.h"
#include "engine/routines/neighbours/distances-simd.h"
#include "engine/routines/neighbours/sketch.h"

#include <string.h>

#define SAMPLED_ROWS 200
/* Sketches and cells each lose a few neighbours, so each must do better than cells alone. */
#define SKETCH_RECALL 0.985
#define CELL_RECALL 0.985
#define SPARE_CANDIDATES 15
/* Each try has half as many candidates again. */
#define TRIES 3
#define GRAIN 32

typedef struct {
  const KsMatrix *rows, *train;
  const guint32 *own;   /* Each row's number among the training rows, or NULL if it has none. */
  gboolean is_training; /* Or else the rows are those. */
  const guint32 *order; /* That keeps near rows together, and so their candidates in the cache. */
  const KsNeighbours *candidates;
  KsNeighbours *found;
} Ranking;

static gboolean precedes(KsNeighbour a, KsNeighbour b) {
  return a.squared_distance < b.squared_distance ||
         (a.squared_distance == b.squared_distance && a.row < b.row);
}

static void rank_rows(gsize begin, gsize end, gpointer data) {
  const Ranking *job = data;
  gsize offered = job->candidates->count;
  g_autofree KsNeighbour *ranked = g_new0(KsNeighbour, offered);
  __typeof__(ks_measure_gap_portable) *measure = KS_SIMD(ks_measure_gap);
  for (gsize at = begin; at < end; at++) {
    gsize i = job->order ? job->order[at] : at, count = 0;
    gsize own = job->is_training ? i : job->own ? job->own[i] : G_MAXSIZE;
    const float *row = ks_matrix_row(job->rows, i).values;
    for (gsize k = 0; k < offered; k++) {
      KsNeighbour next = ks_neighbours_of(job->candidates, i)[k];
      if (next.row == own)
        continue;
      next.squared_distance =
          measure(row, job->train->values + next.row * job->train->columns, job->train->columns);
      /* They come nearly in order. */
      gsize slot = count++;
      for (; slot > 0 && precedes(next, ranked[slot - 1]); slot--)
        ranked[slot] = ranked[slot - 1];
      ranked[slot] = next;
    }
    memcpy(ks_neighbours_of(job->found, i), ranked, job->found->count * sizeof *ranked);
  }
}

static KsNeighbours *rank(KsContext *context, Ranking job, gsize count) {
  g_autoptr(KsNeighbours) found = ks_neighbours_new(job.rows->rows, count);
  job.found = found;
  return job.candidates && ks_parallel_for(context, found->rows, GRAIN, rank_rows, &job)
             ? g_steal_pointer(&found)
             : NULL;
}

typedef struct {
  const KsPoints *rows, *train;
  KsPoints *queries, *targets;
  guint32 *sample;
  KsNeighbours *truth;
} Search;

static void clear_search(Search *search) {
  ks_shared_unref(search->queries);
  ks_shared_unref(search->targets);
  ks_shared_unref(search->truth);
  g_free(search->sample);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, clear_search)

/* Sets how many candidates hold the sampled rows' nearest, or 0 if that takes too many. */
static gboolean count_candidates(KsContext *context, Search *search, gsize count, gsize *wanted) {
  gboolean own = search->rows == search->train;
  g_autoptr(KsPoints) rows = ks_points_select(context, search->rows, search->sample, SAMPLED_ROWS);
  g_autoptr(KsPoints) queries =
      rows ? ks_points_select(context, search->queries, search->sample, SAMPLED_ROWS) : NULL;
  search->truth = queries ? ks_neighbours_find_truth(context, rows, search->train,
                                                     own ? search->sample : NULL, count)
                          : NULL;
  if (!search->truth)
    return FALSE;
  *wanted = count + MAX(count / 4, SPARE_CANDIDATES) + (gsize)own;
  for (int try = 0; try < TRIES && *wanted < ks_points_source(search->train)->rows;
       try++, *wanted += *wanted / 2) {
    g_autoptr(KsNeighbours) candidates =
        ks_neighbours_search_all(context, queries, search->targets, *wanted);
    Ranking job = {ks_points_source(rows), ks_points_source(search->train),
                   own ? search->sample : NULL, .candidates = candidates};
    g_autoptr(KsNeighbours) found = rank(context, job, count);
    if (!found)
      return FALSE;
    if (ks_neighbours_measure_recall(found, NULL, search->truth, 0, count) >= SKETCH_RECALL)
      return TRUE;
  }
  *wanted = 0;
  return TRUE;
}

static gboolean sketch_rows(KsContext *context, Search *search) {
  const KsMatrix *train = ks_points_source(search->train);
  g_autoptr(KsSketch) sketch = ks_sketch_get(context, train);
  search->targets = sketch ? ks_points_get(context, sketch->targets, sketch->targets) : NULL;
  g_autoptr(KsMatrix) queries =
      search->targets ? ks_sketch_queries(context, sketch, ks_points_source(search->rows), train)
                      : NULL;
  search->queries = queries ? ks_points_new(context, queries, search->targets) : NULL;
  return search->queries != NULL;
}

KsNeighbours *ks_neighbours_search_sketched(KsContext *context, const KsPoints *rows,
                                            const KsPoints *train, gsize count) {
  KsRandom random = ks_random_new(0, "sketch recall", 0);
  g_auto(Search) search = {
      rows, train, .sample = ks_random_sample(&random, ks_points_source(rows)->rows, SAMPLED_ROWS)};
  gsize wanted;
  if (!sketch_rows(context, &search) || !count_candidates(context, &search, count, &wanted))
    return NULL;
  if (wanted == 0)
    return ks_neighbours_search_cells(context, rows, train, count, KS_CELL_RECALL);
  g_autoptr(KsNeighbours) candidates =
      ks_neighbours_search_cells(context, search.queries, search.targets, wanted, CELL_RECALL);
  g_autoptr(KsPartition) cells = candidates ? ks_partition_get(context, search.targets) : NULL;
  if (!cells)
    return NULL;
  Ranking job = {ks_points_source(rows), ks_points_source(train), .is_training = rows == train,
                 .order = rows == train ? cells->members->rows : NULL, .candidates = candidates};
  KsNeighbours *found = rank(context, job, count);
  if (found) {
    found->approximate = TRUE;
    found->recall = ks_neighbours_measure_recall(found, search.sample, search.truth, 0, count);
  }
  return found;
}
