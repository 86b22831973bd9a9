/* Dijkstra's search from every row. On meeting a row whose own paths are known, a search takes them
 * all in one vectorised pass and goes no further that way, so most searches end within a few
 * steps. */
#include "engine/routines/neighbours/geodesics.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"

#include <math.h>

/* A search uses only earlier batches, so that rounding does not depend on the threads. */
#define BATCH 64
#define GRAIN 2

typedef struct {
  float length;
  guint32 row;
} Visit;

typedef struct {
  Visit *visits; /* A heap with the nearest on top. */
  gsize count;
} Queue;

static void push(Queue *queue, Visit visit) {
  gsize at = queue->count++;
  for (; at && queue->visits[(at - 1) / 2].length > visit.length; at = (at - 1) / 2)
    queue->visits[at] = queue->visits[(at - 1) / 2];
  queue->visits[at] = visit;
}

static Visit pop(Queue *queue) {
  Visit *visits = queue->visits, nearest = visits[0], last = visits[--queue->count];
  gsize at = 0;
  for (gsize child = 1; child < queue->count; at = child, child = 2 * at + 1) {
    child += visits[child + 1].length < visits[child].length;
    if (visits[child].length >= last.length)
      break;
    visits[at] = visits[child];
  }
  visits[at] = last;
  return nearest;
}

void ks_geodesics_relax(const KsMatrix *geodesics, gsize via, float length, float *paths) {
  KsRow onward = ks_matrix_row(geodesics, via);
  for (gsize j = 0; j < onward.count; j++)
    paths[j] = MIN(paths[j], length + onward.values[j]);
}

typedef struct {
  const KsMatrix *lengths;
  const guint32 *sources;
  const gboolean *known;
  KsMatrix *geodesics;
} Batch;

static void search_from(const Batch *batch, guint32 source, Queue *queue) {
  gsize rows = batch->lengths->rows;
  float *paths = batch->geodesics->values + source * rows;
  for (gsize j = 0; j < rows; j++)
    paths[j] = INFINITY;
  paths[source] = 0;
  push(queue, (Visit){0, source});
  while (queue->count) {
    Visit visit = pop(queue);
    if (visit.length > paths[visit.row])
      continue;
    if (batch->known[visit.row]) {
      ks_geodesics_relax(batch->geodesics, visit.row, visit.length, paths);
      continue;
    }
    KsRow edges = ks_matrix_row(batch->lengths, visit.row);
    for (gsize k = 0; k < edges.count; k++) {
      Visit next = {visit.length + edges.values[k], edges.indices[k]};
      if (next.length < paths[next.row]) {
        paths[next.row] = next.length;
        push(queue, next);
      }
    }
  }
}

static void search_sources(gsize begin, gsize end, gpointer data) {
  const Batch *batch = data;
  g_autofree Visit *visits = g_new(Visit, batch->lengths->starts[batch->lengths->rows] + 1);
  for (gsize i = begin; i < end; i++)
    search_from(batch, batch->sources[i], &(Queue){visits, 0});
}

static gpointer build_geodesics(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const KsMatrix *lengths = arguments;
  gsize rows = lengths->rows;
  g_autoptr(KsMatrix) geodesics = ks_matrix_new(rows, rows);
  g_autofree gboolean *known = g_new0(gboolean, rows);
  /* Shuffled, so that known rows lie all over the graph even when the table is sorted. */
  KsRandom random = ks_random_new(0, "geodesics", 0);
  g_autofree guint32 *order = ks_random_permutation(&random, rows);
  for (gsize first = 0; first < rows; first += BATCH) {
    gsize count = MIN(BATCH, rows - first);
    if (!ks_parallel_for(context, count, GRAIN, search_sources,
                         &(Batch){lengths, order + first, known, geodesics}))
      return NULL;
    for (gsize i = first; i < first + count; i++)
      known[order[i]] = TRUE;
  }
  *bytes = ks_matrix_size(geodesics);
  return g_steal_pointer(&geodesics);
}

KsMatrix *ks_geodesics_get(KsContext *context, const KsMatrix *lengths) {
  static const KsStage stage = {"Finding shortest paths", build_geodesics};
  return ks_stage_get(context, &stage, lengths, "%u", lengths->id);
}
