#include "engine/routines/neighbours/neighbours.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/routines/neighbours/neighbours-search.h"

/* Cells pay for themselves past this many training rows, rows to search for, and products in an
 * exact search, where handling a pair counts as some products more. */
#define EXACT_TRAINING_ROWS 15000
#define EXACT_ROWS 2000
#define EXACT_PRODUCTS 5e10
#define PAIR_PRODUCTS 100
#define SKETCHED_COLUMNS 300
#define SEARCH_MULTIPLE 90
#define LARGE_SEARCH_MULTIPLE 15

typedef struct {
  const KsMatrix *rows, *train;
  KsMetric metric;
  gsize count;
} Request;

static gboolean suits_cells(const KsMatrix *rows, const KsMatrix *train) {
  return !ks_matrix_is_sparse(train) && train->rows > EXACT_TRAINING_ROWS &&
         rows->rows > EXACT_ROWS &&
         (double)rows->rows * (double)train->rows * (double)(train->columns + PAIR_PRODUCTS) >
             EXACT_PRODUCTS;
}

static gpointer build_neighbours(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const Request *request = arguments;
  gboolean own = request->rows == request->train;
  g_autoptr(KsMatrix) train = ks_metric_get_rows(context, request->train, request->metric);
  g_autoptr(KsPoints) to = train ? ks_points_get(context, train, train) : NULL;
  if (!to)
    return NULL;
  g_autoptr(KsMatrix) rows =
      own ? ks_shared_ref(train) : ks_metric_get_rows(context, request->rows, request->metric);
  if (!rows)
    return NULL;
  g_autoptr(KsPoints) from = own ? ks_shared_ref(to) : ks_points_new(context, rows, to);
  if (!from)
    return NULL;
  *bytes = rows->rows * request->count * sizeof(KsNeighbour);
  if (!suits_cells(rows, train))
    return ks_neighbours_search_all(context, from, to, request->count);
  return train->columns >= SKETCHED_COLUMNS && !train->distances
             ? ks_neighbours_search_sketched(context, from, to, request->count)
             : ks_neighbours_search_cells(context, from, to, request->count, KS_CELL_RECALL);
}

KsNeighbours *ks_neighbours_get(KsContext *context, const KsMatrix *rows, const KsMatrix *train,
                                KsMetric metric, gsize count) {
  static const KsStage stage = {"Finding neighbours", build_neighbours};
  Request request = {rows, train, metric, MIN(count, train->rows - (rows == train))};
  g_assert(request.count > 0 && ks_matrix_is_sparse(rows) == ks_matrix_is_sparse(train));
  return ks_stage_get(context, &stage, &request, "%u %u %d %zu", rows->id, train->id, metric,
                      request.count);
}

KsNeighbours *ks_neighbours_get_at_least(KsContext *context, const KsMatrix *train, KsMetric metric,
                                         gsize count) {
  gsize multiple = train->rows > EXACT_TRAINING_ROWS && count <= SEARCH_MULTIPLE / 2
                       ? LARGE_SEARCH_MULTIPLE
                       : SEARCH_MULTIPLE;
  return ks_neighbours_get(context, train, train, metric,
                           ks_chunk_count(count, multiple) * multiple);
}
