#include "engine/routines/neighbours/neighbours-search.h"

#include "engine/core/parallel.h"
#include "engine/routines/neighbours/shortlists.h"

#include <string.h>

/* Sparse tiles are wide, for each costs a search of the inverted index for every entry. */
#define SPARSE_HEIGHT 64
#define SPARSE_WIDTH 8192
#define STRIP 16
/* Rows are searched in batches of about this many neighbours, unless symmetry ties them. */
#define BATCH_ENTRIES (1 << 22)

typedef struct {
  const KsPoints *rows, *train;
  KsSpan batch;
  gsize height, width, down;
  KsShortlists *lists;
} Search;

typedef float Four __attribute__((vector_size(4 * sizeof(float))));

static inline void transpose_four(const float *from, gsize from_stride, float *to,
                                  gsize to_stride) {
  Four rows[4];
  for (gsize k = 0; k < 4; k++)
    memcpy(rows + k, from + k * from_stride, sizeof *rows);
  for (int pass = 0; pass < 2; pass++) {
    const Four mixed[] = {__builtin_shufflevector(rows[0], rows[2], 0, 4, 1, 5),
                          __builtin_shufflevector(rows[0], rows[2], 2, 6, 3, 7),
                          __builtin_shufflevector(rows[1], rows[3], 0, 4, 1, 5),
                          __builtin_shufflevector(rows[1], rows[3], 2, 6, 3, 7)};
    memcpy(rows, mixed, sizeof rows);
  }
  for (gsize k = 0; k < 4; k++)
    memcpy(to + k * to_stride, rows + k, sizeof *rows);
}

static void transpose_strip(const float *from, gsize stride, gsize height, gsize width, float *to) {
  gsize i = 0;
  for (; width == STRIP && i + 4 <= height; i += 4)
    for (gsize j = 0; j < STRIP; j += 4)
      transpose_four(from + i * stride + j, stride, to + j * height + i, height);
  for (; i < height; i++)
    for (gsize j = 0; j < width; j++)
      to[j * height + i] = from[i * stride + j];
}

/* Offers the tile's rows to the rows of its columns. */
static void offer_mirrored(const Search *search, KsSpan from, KsSpan to, const float *tile,
                           gsize stride) {
  g_autofree float *strip = g_new(float, (STRIP * from.count));
  for (gsize first = 0; first < to.count; first += STRIP) {
    gsize width = MIN(STRIP, to.count - first);
    transpose_strip(tile + first, stride, from.count, width, strip);
    for (gsize j = 0; j < width; j++)
      ks_shortlists_offer(search->lists, to.first + first + j,
                          (KsCandidates){NULL, from.first, from.count}, strip + j * from.count);
  }
}

/* Among themselves, rows meet only those up to their own tile. */
static void search_tile(gsize index, gsize end, gpointer data) {
  const Search *search = data;
  gboolean mirrored = search->rows == search->train;
  gsize top = index % search->down * search->height, left = index / search->down * search->width;
  KsSpan from = {search->batch.first + top, MIN(search->height, search->batch.count - top)};
  gsize columns = mirrored ? from.first + from.count : ks_points_source(search->train)->rows;
  if (left >= columns)
    return;
  KsSpan to = {left, MIN(search->width, columns - left)};
  gsize stride = to.count + STRIP; /* Not a power of two, which would crowd the cache. */
  g_autofree float *tile = g_new(float, (from.count * stride));
  ks_distance_tile(search->rows, from, search->train, to, tile, stride);
  for (gsize i = 0; i < from.count; i++)
    ks_shortlists_offer(search->lists, from.first + i, (KsCandidates){NULL, to.first, to.count},
                        tile + i * stride);
  if (mirrored && left < from.first)
    offer_mirrored(search, from, (KsSpan){left, MIN(to.count, from.first - left)}, tile, stride);
}

KsNeighbours *ks_neighbours_search_all(KsContext *context, const KsPoints *rows,
                                       const KsPoints *train, gsize count) {
  const KsMatrix *source = ks_points_source(train);
  gsize total = ks_points_source(rows)->rows, side = ks_distance_tile_side(train);
  gsize batch = rows == train ? total : MAX(BATCH_ENTRIES / (count + STRIP), side);
  gboolean sparse = ks_matrix_is_sparse(source);
  Search search = {rows, train, .height = sparse ? SPARSE_HEIGHT : side,
                   .width = sparse ? SPARSE_WIDTH : side};
  g_autoptr(KsNeighbours) found = ks_neighbours_new(total, count);
  for (gsize first = 0; first < total; first += batch) {
    search.batch = (KsSpan){first, MIN(batch, total - first)};
    search.down = ks_chunk_count(search.batch.count, search.height);
    g_autoptr(KsShortlists) lists =
        ks_shortlists_new(first, search.batch.count, count, rows == train);
    search.lists = lists;
    if (!ks_parallel_for(context, search.down * ks_chunk_count(source->rows, search.width), 1,
                         search_tile, &search) ||
        !ks_shortlists_finish(context, lists, found))
      return NULL;
  }
  return g_steal_pointer(&found);
}
