/* Borůvka's algorithm: in each round, every piece but the largest takes its shortest link out. */
#include "engine/routines/neighbours/pieces.h"

#include "engine/core/parallel.h"
#include "engine/routines/neighbours/distances.h"

#include <math.h>

#define TILE_ROWS 64
#define TILE_COLUMNS 1024
#define NO_ROW G_MAXUINT32

static guint32 find_root(guint32 *parents, guint32 row) {
  while (parents[row] != row)
    row = parents[row] = parents[parents[row]];
  return row;
}

/* Returns whether the rows were in different pieces. */
static gboolean unite(guint32 *parents, guint32 a, guint32 b) {
  a = find_root(parents, a);
  b = find_root(parents, b);
  parents[MAX(a, b)] = MIN(a, b);
  return a != b;
}

/* Points every row straight at its root, and lists the rows outside the largest piece. */
static gsize list_outsiders(guint32 *parents, gsize rows, guint32 *outsiders) {
  g_autofree gsize *sizes = g_new0(gsize, rows);
  guint32 largest = 0;
  for (guint32 i = 0; i < rows; i++) {
    parents[i] = find_root(parents, i);
    if (++sizes[parents[i]] > sizes[largest])
      largest = parents[i];
  }
  gsize count = 0;
  for (guint32 i = 0; i < rows; i++)
    if (parents[i] != largest)
      outsiders[count++] = i;
  return count;
}

typedef struct {
  const guint32 *roots;
  const KsPoints *from, *to;
  KsSpan columns;
  KsLink *nearest; /* One an outsider, with squared lengths. */
} Search;

static void search_tile(gsize begin, gsize end, gpointer data) {
  const Search *search = data;
  KsSpan columns = search->columns;
  g_autofree float *tile = g_new(float, (end - begin) * columns.count);
  ks_distance_tile(search->from, (KsSpan){begin, end - begin}, search->to, columns, tile,
                   columns.count);
  for (gsize i = begin; i < end; i++) {
    KsLink best = search->nearest[i];
    const float *distances = tile + (i - begin) * columns.count;
    for (gsize j = 0; j < columns.count; j++)
      if ((distances[j] < best.length || best.to == NO_ROW) &&
          search->roots[columns.first + j] != search->roots[best.from])
        best = (KsLink){best.from, (guint32)(columns.first + j), fminf(distances[j], G_MAXFLOAT)};
    search->nearest[i] = best;
  }
}

/* Each outsider's shortest link to another piece. */
static KsLink *find_nearest(KsContext *context, const KsMatrix *train, const guint32 *roots,
                            const guint32 *outsiders, gsize count) {
  g_autoptr(KsMatrix) rows = ks_matrix_select_rows(train, outsiders, count);
  g_autoptr(KsPoints) to = ks_points_get(context, train, train);
  g_autoptr(KsPoints) from = to ? ks_points_get(context, rows, train) : NULL;
  if (!from)
    return NULL;
  g_autofree KsLink *nearest = g_new(KsLink, count);
  for (gsize i = 0; i < count; i++)
    nearest[i] = (KsLink){outsiders[i], NO_ROW, INFINITY};
  for (gsize first = 0; first < train->rows; first += TILE_COLUMNS) {
    Search search = {roots, from, to, {first, MIN(TILE_COLUMNS, train->rows - first)}, nearest};
    if (!ks_parallel_for(context, count, TILE_ROWS, search_tile, &search))
      return NULL;
  }
  return g_steal_pointer(&nearest);
}

static void take_shortest(guint32 *parents, gsize rows, const KsLink *nearest, gsize count,
                          GArray *links) {
  g_autofree const KsLink **shortest = g_new0(const KsLink *, rows);
  for (gsize i = 0; i < count; i++) {
    const KsLink **best = shortest + parents[nearest[i].from];
    if (!*best || nearest[i].length < (*best)->length)
      *best = nearest + i;
  }
  for (gsize root = 0; root < rows; root++)
    if (shortest[root] && unite(parents, shortest[root]->from, shortest[root]->to)) {
      KsLink link = {shortest[root]->from, shortest[root]->to, sqrtf(shortest[root]->length)};
      g_array_append_val(links, link);
    }
}

GArray *ks_link_pieces(KsContext *context, const KsMatrix *graph, const KsMatrix *train,
                       KsMetric metric) {
  gsize rows = train->rows;
  g_autoptr(KsMatrix) measured = ks_metric_get_rows(context, train, metric);
  if (!measured)
    return NULL;
  g_autofree guint32 *parents = g_new0(guint32, rows), *outsiders = g_new(guint32, rows);
  for (guint32 i = 0; i < rows; i++)
    parents[i] = i;
  for (guint32 i = 0; i < rows; i++)
    for (gsize entry = graph->starts[i]; entry < graph->starts[i + 1]; entry++)
      unite(parents, i, graph->indices[entry]);

  g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(KsLink));
  for (gsize count; (count = list_outsiders(parents, rows, outsiders)) > 0;) {
    g_autofree KsLink *nearest = find_nearest(context, measured, parents, outsiders, count);
    if (!nearest)
      return NULL;
    take_shortest(parents, rows, nearest, count, links);
  }
  return g_steal_pointer(&links);
}
