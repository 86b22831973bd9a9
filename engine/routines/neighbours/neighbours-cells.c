#include "engine/routines/neighbours/neighbours-search.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/core/simd.h"
#include "engine/routines/neighbours/cells.h"
#include "engine/routines/neighbours/shortlists.h"

#include <stdlib.h>

/* Half of the sampled rows choose the effort, and the other half measure the recall. */
#define SAMPLED_ROWS 400
#define NEAREST 10
#define WHOLE_RECALL 0.93
#define LEAST_PROBES 4
/* Measuring more than this share of the pairs by cell is no quicker than measuring them all. */
#define WORTHWHILE_SHARE 0.35
/* Above KS_HUGE_ROWS, a row meets no more than this many, whatever its recall. */
#define MOST_MET 24000
#define ROUNDING 1e-4F
#define BATCH_ENTRIES (1 << 23)

typedef struct {
  const KsPoints *rows, *train;
  gsize count;
  const KsPartition *cells;
  gsize sampled;
  const guint32 *sample;
  KsNeighbours *truth; /* Of the sampled rows. */
} Search;

KsNeighbours *ks_neighbours_find_truth(KsContext *context, const KsPoints *sample,
                                       const KsPoints *train, const guint32 *own, gsize count) {
  KsNeighbours *truth = ks_neighbours_search_all(context, sample, train, count + (own != NULL));
  for (gsize i = 0; truth && own && i < truth->rows; i++) {
    KsNeighbour *nearest = ks_neighbours_of(truth, i);
    for (gsize k = 0, kept = 0; k < truth->count; k++)
      if (nearest[k].row != own[i])
        nearest[kept++] = nearest[k];
  }
  return truth;
}

static int compare_sizes(const void *a, const void *b) {
  gsize first = *(const gsize *)a, second = *(const gsize *)b;
  return (first > second) - (first < second);
}

/* So many cells hold more than `count` rows, whichever they are. */
static gsize count_enough_cells(const KsPartition *cells, gsize count) {
  g_autofree gsize *sizes = g_new(gsize, cells->count);
  for (gsize cell = 0; cell < cells->count; cell++)
    sizes[cell] = ks_groups_size(cells->members, cell);
  qsort(sizes, cells->count, sizeof *sizes, compare_sizes);
  gsize enough = 0;
  for (gsize held = 0; held <= count && enough < cells->count; enough++)
    held += sizes[enough];
  return enough;
}

/* What probing a row's cell of some rank adds, on average. */
typedef struct {
  double nearest_recall, whole_recall, share_of_rows;
} Gain;

/* How many cells a row must probe, or 0 if too many. `ranked` has all cells, by sampled row. */
static gsize choose_probes(const Search *search, const KsNeighbours *ranked, double recall) {
  const KsPartition *cells = search->cells;
  gsize rows = search->sampled / 2, nearest = MIN(NEAREST, search->count);
  g_autofree Gain *gains = g_new0(Gain, cells->count);
  g_autofree gsize *ranks = g_new0(gsize, cells->count);
  for (gsize i = 0; i < rows; i++) {
    for (gsize rank = 0; rank < cells->count; rank++) {
      guint32 cell = ks_neighbours_of(ranked, i)[rank].row;
      ranks[cell] = rank;
      gains[rank].share_of_rows +=
          (double)ks_groups_size(cells->members, cell) / (double)(rows * cells->nearest->rows);
    }
    for (gsize k = 0; k < search->count; k++) {
      guint32 neighbour = ks_neighbours_of(search->truth, i)[k].row;
      Gain *gain = gains + ranks[ks_neighbours_of(cells->nearest, neighbour)->row];
      gain->nearest_recall += (k < nearest) / (double)(rows * nearest);
      gain->whole_recall += 1 / (double)(rows * search->count);
    }
  }
  gsize least = count_enough_cells(cells, search->count);
  Gain total = {0};
  for (gsize probes = 1; probes <= cells->count; probes++) {
    total.nearest_recall += gains[probes - 1].nearest_recall;
    total.whole_recall += gains[probes - 1].whole_recall;
    total.share_of_rows += gains[probes - 1].share_of_rows;
    if (cells->nearest->rows > KS_HUGE_ROWS && probes >= least &&
        total.share_of_rows * (double)cells->nearest->rows > MOST_MET)
      return probes;
    if (total.share_of_rows > WORTHWHILE_SHARE)
      break;
    if (probes >= MAX(least, LEAST_PROBES) && total.nearest_recall >= recall &&
        total.whole_recall >= WHOLE_RECALL)
      return probes;
  }
  return 0;
}

/* A row as near as the true tenth counts, so that ties do not. */
double ks_neighbours_measure_recall(const KsNeighbours *found, const guint32 *sample,
                                    const KsNeighbours *truth, gsize first, gsize count) {
  gsize nearest = MIN(NEAREST, count), hits = 0, trials = 0;
  for (gsize i = first; i < truth->rows; i++) {
    float reach = ks_neighbours_of(truth, i)[nearest - 1].squared_distance * (1 + ROUNDING);
    for (gsize k = 0; k < nearest; k++, trials++)
      hits += ks_neighbours_of(found, sample ? sample[i] : i)[k].squared_distance <= reach;
  }
  return (double)hits / (double)trials;
}

typedef struct {
  KsListed visitors, members;
} Tile;

typedef struct {
  const Search *search;
  const Tile *tiles;
  KsShortlists *lists;
} Visit;

static void search_tile(gsize index, gsize end, gpointer data) {
  const Visit *visit = data;
  KsListed from = visit->tiles[index].visitors, to = visit->tiles[index].members;
  gsize stride = ks_simd_pad(to.count);
  g_autofree float *tile = g_new(float, (from.count * stride));
  ks_distance_tile_listed(visit->search->rows, from, visit->search->train, to, tile);
  for (gsize i = 0; i < from.count; i++)
    ks_shortlists_offer(visit->lists, from.rows[i], (KsCandidates){to.rows, 0, to.count},
                        tile + i * stride);
}

/* One of `parts` nearly equal parts of a cell's rows. */
static KsListed get_part(const KsGroups *groups, gsize cell, gsize part, gsize parts) {
  gsize size = ks_groups_size(groups, cell), first = size * part / parts;
  return (KsListed){groups->rows + groups->starts[cell] + first, size * (part + 1) / parts - first};
}

/* Offers the rows of a batch the members of their cells of some ranks. */
static gboolean visit_cells(KsContext *context, const Search *search, const KsNeighbours *nearest,
                            KsSpan batch, KsSpan ranks, KsShortlists *lists) {
  const KsPartition *cells = search->cells;
  g_autoptr(KsGroups) visitors = ks_groups_new(nearest, batch, ranks, cells->count);
  g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(Tile));
  gsize side = ks_distance_tile_side(search->train);
  for (gsize cell = 0; cell < cells->count; cell++) {
    gsize down = ks_chunk_count(ks_groups_size(visitors, cell), side);
    gsize across = ks_chunk_count(ks_groups_size(cells->members, cell), 2 * side);
    for (gsize part = 0; part < down * across; part++) {
      Tile tile = {get_part(visitors, cell, part % down, down),
                   get_part(cells->members, cell, part / down, across)};
      g_array_append_val(tiles, tile);
    }
  }
  return ks_parallel_for(context, tiles->len, 1, search_tile,
                         &(Visit){search, (const Tile *)(gpointer)tiles->data, lists});
}

static KsNeighbours *probe_cells(KsContext *context, const Search *search, gsize probes) {
  const KsPartition *cells = search->cells;
  gboolean own = search->rows == search->train;
  g_autoptr(KsNeighbours) nearest =
      own && probes <= cells->nearest->count
          ? ks_shared_ref(cells->nearest)
          : ks_neighbours_search_all(context, search->rows, cells->centres, probes);
  if (!nearest)
    return NULL;
  g_autoptr(KsNeighbours) found = ks_neighbours_new(nearest->rows, search->count);
  gsize size = 1 + BATCH_ENTRIES / (search->count + 4 * probes);
  for (gsize first = 0; first < found->rows; first += size) {
    KsSpan batch = {first, MIN(size, found->rows - first)};
    g_autoptr(KsShortlists) lists = ks_shortlists_new(first, batch.count, search->count, own);
    /* The nearest cell goes first, and puts most of the others' rows out of reach. */
    if (!visit_cells(context, search, nearest, batch, (KsSpan){0, 1}, lists) ||
        !visit_cells(context, search, nearest, batch, (KsSpan){1, probes - 1}, lists) ||
        !ks_shortlists_finish(context, lists, found))
      return NULL;
  }
  found->approximate = TRUE;
  found->recall = ks_neighbours_measure_recall(found, search->sample, search->truth,
                                               search->sampled / 2, search->count);
  return g_steal_pointer(&found);
}

KsNeighbours *ks_neighbours_search_cells(KsContext *context, const KsPoints *rows,
                                         const KsPoints *train, gsize count, double recall) {
  gsize total = ks_points_source(rows)->rows;
  if ((double)count > WORTHWHILE_SHARE * (double)ks_points_source(train)->rows)
    return ks_neighbours_search_all(context, rows, train, count);
  KsRandom random = ks_random_new(0, "recall", 0);
  g_autofree guint32 *order = ks_random_permutation(&random, total);
  g_autoptr(KsPartition) cells = ks_partition_get(context, train);
  Search search = {rows, train, count, cells, MIN(SAMPLED_ROWS, total), order, NULL};
  g_autoptr(KsPoints) sample =
      cells ? ks_points_select(context, rows, order, search.sampled) : NULL;
  g_autoptr(KsNeighbours) truth =
      sample ? ks_neighbours_find_truth(context, sample, train, rows == train ? order : NULL, count)
             : NULL;
  g_autoptr(KsNeighbours) ranked =
      truth ? ks_neighbours_search_all(context, sample, cells->centres, cells->count) : NULL;
  if (!ranked)
    return NULL;
  search.truth = truth;
  gsize probes = choose_probes(&search, ranked, recall);
  return probes ? probe_cells(context, &search, probes)
                : ks_neighbours_search_all(context, rows, train, count);
}
