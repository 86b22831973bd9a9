#include "engine/routines/neighbours/cells.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/routines/neighbours/neighbours-search.h"

#include <math.h>

#define CELLS_PER_ROOT 1.5
#define SAMPLED_PER_CELL 24
/* A centre with fewer sampled rows is dropped, so that a few cells always hold enough rows. */
#define LEAST_SAMPLED 4
#define ROUNDS 4
#define GRAIN 8
#define REMEMBERED_CELLS 16
/* For fewer features, finding the nearest cells again is cheaper than remembering them. */
#define REMEMBERING_FEATURES 64

static void clear_groups(gpointer data) {
  KsGroups *groups = data;
  g_free(groups->starts);
  g_free(groups->rows);
}

KsGroups *ks_groups_new(const KsNeighbours *nearest, KsSpan rows, KsSpan ranks, gsize cells) {
  KsGroups *groups = ks_shared_new(sizeof *groups, clear_groups);
  gsize *starts = groups->starts = g_new0(gsize, cells + 2);
  groups->rows = g_new(guint32, rows.count * ranks.count + 1);
  for (gsize i = rows.first; i < rows.first + rows.count; i++)
    for (gsize k = 0; k < ranks.count; k++)
      starts[ks_neighbours_of(nearest, i)[ranks.first + k].row + 2]++;
  for (gsize cell = 2; cell < cells + 2; cell++)
    starts[cell] += starts[cell - 1];
  for (gsize i = rows.first; i < rows.first + rows.count; i++)
    for (gsize k = 0; k < ranks.count; k++)
      groups->rows[starts[ks_neighbours_of(nearest, i)[ranks.first + k].row + 1]++] = (guint32)i;
  return groups;
}

static KsGroups *group_by_nearest(const KsNeighbours *nearest, gsize cells) {
  return ks_groups_new(nearest, (KsSpan){0, nearest->rows}, (KsSpan){0, 1}, cells);
}

typedef struct {
  const KsMatrix *sample;
  const KsGroups *groups;
  const guint32 *kept;
  KsMatrix *means;
} Averaging;

static void average_cells(gsize begin, gsize end, gpointer data) {
  const Averaging *averaging = data;
  const KsGroups *groups = averaging->groups;
  gsize columns = averaging->sample->columns;
  for (gsize i = begin; i < end; i++) {
    g_autofree double *sum = g_new0(double, columns);
    gsize cell = averaging->kept[i];
    for (gsize at = groups->starts[cell]; at < groups->starts[cell + 1]; at++) {
      const float *row = ks_matrix_row(averaging->sample, groups->rows[at]).values;
      for (gsize k = 0; k < columns; k++)
        sum[k] += row[k];
    }
    for (gsize k = 0; k < columns; k++)
      averaging->means->values[i * columns + k] =
          (float)(sum[k] / (double)ks_groups_size(groups, cell));
  }
}

/* One round of Lloyd's algorithm. */
static KsPoints *move_centres(KsContext *context, const KsPoints *sample, const KsPoints *centres,
                              gsize least) {
  g_autoptr(KsNeighbours) nearest = ks_neighbours_search_all(context, sample, centres, 1);
  if (!nearest)
    return NULL;
  const KsMatrix *old = ks_points_source(centres);
  g_autoptr(KsGroups) groups = group_by_nearest(nearest, old->rows);
  g_autofree guint32 *kept = g_new(guint32, old->rows);
  gsize count = 0;
  for (guint32 cell = 0; cell < old->rows; cell++)
    if (ks_groups_size(groups, cell) >= least)
      kept[count++] = cell;
  g_autoptr(KsMatrix) means = ks_matrix_new(count, old->columns);
  return ks_parallel_for(context, count, GRAIN, average_cells,
                         &(Averaging){ks_points_source(sample), groups, kept, means})
             ? ks_points_new(context, means, sample)
             : NULL;
}

static KsPoints *find_centres(KsContext *context, const KsPoints *train) {
  gsize rows = ks_points_source(train)->rows;
  gsize count = MIN((gsize)(CELLS_PER_ROOT * sqrt((double)rows)), rows / SAMPLED_PER_CELL);
  g_assert(count > 0);
  KsRandom random = ks_random_new(0, "cells", 0);
  g_autofree guint32 *order = ks_random_permutation(&random, rows);
  g_autoptr(KsPoints) sample = ks_points_select(context, train, order, count * SAMPLED_PER_CELL);
  KsPoints *centres = sample ? ks_points_select(context, train, order, count) : NULL;
  for (int round = 1; centres && round <= ROUNDS; round++) {
    g_autoptr(KsPoints) old = centres;
    centres = move_centres(context, sample, old, round == ROUNDS ? LEAST_SAMPLED : 1);
  }
  return centres;
}

static void clear_cells(gpointer data) {
  KsPartition *cells = data;
  ks_shared_unref(cells->centres);
  ks_shared_unref(cells->nearest);
  ks_shared_unref(cells->members);
}

static gpointer build_cells(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const KsPoints *train = arguments;
  const KsMatrix *source = ks_points_source(train);
  g_autoptr(KsPartition) cells = ks_shared_new(sizeof *cells, clear_cells);
  cells->centres = find_centres(context, train);
  if (!cells->centres)
    return NULL;
  cells->count = ks_points_source(cells->centres)->rows;
  gsize ranks = source->columns < REMEMBERING_FEATURES ? 1 : MIN(REMEMBERED_CELLS, cells->count);
  cells->nearest = ks_neighbours_search_all(context, train, cells->centres, ranks);
  if (!cells->nearest)
    return NULL;
  cells->members = group_by_nearest(cells->nearest, cells->count);
  *bytes = source->rows * (ranks * sizeof(KsNeighbour) + sizeof(guint32)) +
           2 * ks_matrix_size(ks_points_source(cells->centres));
  return g_steal_pointer(&cells);
}

KsPartition *ks_partition_get(KsContext *context, const KsPoints *train) {
  static const KsStage stage = {"Grouping rows", build_cells};
  return ks_stage_get(context, &stage, train, "%u", ks_points_source(train)->id);
}
