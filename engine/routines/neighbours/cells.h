/* Dense training rows, divided by k-means into cells of rows that lie together. */
#pragma once

#include "engine/routines/neighbours/distances.h"
#include "engine/routines/neighbours/neighbours.h"

/* Rows listed by cell. */
typedef struct {
  gsize *starts; /* Cell c has the rows from starts[c] up to starts[c + 1]. */
  guint32 *rows;
} KsGroups;
KS_DEFINE_SHARED(KsGroups)

/* Lists each of `rows` under its cells in `nearest`, of the ranks in `ranks`. */
KsGroups *ks_groups_new(const KsNeighbours *nearest, KsSpan rows, KsSpan ranks, gsize cells);

typedef struct {
  gsize count;
  KsPoints *centres;
  KsNeighbours *nearest; /* Each training row's nearest few cells. The first is its own. */
  KsGroups *members;
} KsPartition;
KS_DEFINE_SHARED(KsPartition)

/* About as many cells as each has rows. They depend on the rows alone. A cached stage. */
KsPartition *ks_partition_get(KsContext *context, const KsPoints *train);

static inline gsize ks_groups_size(const KsGroups *groups, gsize cell) {
  return groups->starts[cell + 1] - groups->starts[cell];
}
