#include "engine/routines/neighbours.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/routines/distances.h"
#include "engine/routines/unit-rows.h"

#include <math.h>

#define TILE_ROWS 128
#define TILE_COLUMNS 1024
#define SEARCH_MULTIPLE 90

const KsParameter ks_parameter_metric = {
    .name = "metric",
    .title = "Distance",
    .help = "How a row's neighbours are found: by straight-line distance, or by angle alone.",
    .type = KS_PARAMETER_CHOICE,
    .choices = (const char *const[]){"euclidean", "cosine", NULL},
};

/* Rows whose Euclidean distances rank as the metric does. */
static KsMatrix *get_metric_rows(KsContext *context, const KsMatrix *data, KsMetric metric) {
  return metric == KS_METRIC_COSINE ? ks_unit_rows_get(context, data) : ks_shared_ref(data);
}

static gboolean is_farther(KsNeighbour a, KsNeighbour b) {
  return a.squared_distance > b.squared_distance ||
         (a.squared_distance == b.squared_distance && a.row > b.row);
}

/* Puts `entry` in place of the top of a heap that has the farthest on top. */
static void replace_farthest(KsNeighbour *heap, gsize count, KsNeighbour entry) {
  gsize at = 0;
  for (gsize child = 1; child < count; at = child, child = 2 * at + 1) {
    child += child + 1 < count && is_farther(heap[child + 1], heap[child]);
    if (!is_farther(heap[child], entry))
      break;
    heap[at] = heap[child];
  }
  heap[at] = entry;
}

typedef struct {
  const KsMatrix *rows, *train;
  gsize count;
  const KsPoints *from, *to;
  KsSpan columns;
  KsNeighbours *found;
} Search;

static void offer_candidates(const Search *search, gsize i, const float *distances) {
  KsNeighbour *heap = ks_neighbours_of(search->found, i);
  if (search->columns.first == 0)
    for (gsize k = 0; k < search->count; k++)
      heap[k] = (KsNeighbour){INFINITY, G_MAXUINT32};
  float reach = heap->squared_distance;
  for (gsize j = 0; j < search->columns.count; j++) {
    if (distances[j] > reach)
      continue;
    /* An overflowed distance still fills a place. */
    float distance = distances[j] < G_MAXFLOAT ? distances[j] : G_MAXFLOAT;
    KsNeighbour entry = {distance, (guint32)(search->columns.first + j)};
    if ((search->rows != search->train || entry.row != i) && is_farther(*heap, entry))
      replace_farthest(heap, search->count, entry);
    reach = heap->squared_distance;
  }
}

static void search_tile(gsize begin, gsize end, gpointer data) {
  const Search *search = data;
  gsize stride = search->columns.count;
  g_autofree float *tile = g_new(float, (end - begin) * stride);
  ks_distance_tile(search->from, (KsSpan){begin, end - begin}, search->to, search->columns, tile,
                   stride);
  for (gsize i = begin; i < end; i++)
    offer_candidates(search, i, tile + (i - begin) * stride);
}

static void sort_heaps(gsize begin, gsize end, gpointer data) {
  const Search *search = data;
  for (gsize i = begin; i < end; i++) {
    KsNeighbour *heap = ks_neighbours_of(search->found, i);
    for (gsize left = search->count; left > 1; left--) {
      KsNeighbour farthest = heap[0];
      replace_farthest(heap, left - 1, heap[left - 1]);
      heap[left - 1] = farthest;
    }
  }
}

static void clear_neighbours(gpointer data) {
  g_free(((KsNeighbours *)data)->entries);
}

static gpointer build_neighbours(KsContext *context, gconstpointer arguments, gsize *bytes) {
  Search search = *(const Search *)arguments;
  gsize rows = search.rows->rows, columns = search.train->rows;
  g_autoptr(KsPoints) to = ks_points_get(context, search.train, search.train);
  g_autoptr(KsPoints) from = to ? ks_points_get(context, search.rows, search.train) : NULL;
  if (!from)
    return NULL;
  g_autoptr(KsNeighbours) found = ks_shared_new(sizeof *found, clear_neighbours);
  *found = (KsNeighbours){rows, search.count, g_new(KsNeighbour, rows * search.count)};
  search = (Search){search.rows, search.train, search.count, from, to, {0}, found};

  gboolean going = TRUE;
  for (gsize first = 0; going && first < columns; first += TILE_COLUMNS) {
    search.columns = (KsSpan){first, MIN(TILE_COLUMNS, columns - first)};
    going = ks_parallel_for(context, rows, TILE_ROWS, search_tile, &search);
  }
  if (!going || !ks_parallel_for(context, rows, TILE_ROWS, sort_heaps, &search))
    return NULL;
  *bytes = rows * search.count * sizeof(KsNeighbour);
  return g_steal_pointer(&found);
}

KsNeighbours *ks_neighbours_get(KsContext *context, const KsMatrix *rows, const KsMatrix *train,
                                KsMetric metric, gsize count) {
  static const KsStage stage = {"Finding neighbours", build_neighbours};
  g_autoptr(KsMatrix) to = get_metric_rows(context, train, metric);
  if (!to)
    return NULL;
  g_autoptr(KsMatrix) from =
      rows == train ? ks_shared_ref(to) : get_metric_rows(context, rows, metric);
  if (!from)
    return NULL;
  Search search = {.rows = from, .train = to, .count = MIN(count, train->rows - (rows == train))};
  g_assert(search.count > 0);
  return ks_stage_get(context, &stage, &search, "%u %u %d %zu", rows->id, train->id, metric,
                      search.count);
}

KsNeighbours *ks_neighbours_get_at_least(KsContext *context, const KsMatrix *train, KsMetric metric,
                                         gsize count) {
  return ks_neighbours_get(context, train, train, metric,
                           ks_chunk_count(count, SEARCH_MULTIPLE) * SEARCH_MULTIPLE);
}
