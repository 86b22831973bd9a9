/* A k-d tree over some rows of a plot, for exact nearest neighbours. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/scores/vote.h"

#define KS_NO_ROW G_MAXUINT32

typedef struct KsTree KsTree;
KS_DEFINE_SHARED(KsTree)

/* A tree over the listed rows of `coordinates`. It keeps neither argument. */
KsTree *ks_tree_new(KsContext *context, const KsDense *coordinates, const guint32 *rows,
                    gsize count);

/* The same, and as exact, but many times quicker to build and slower to search: for few queries. */
KsTree *ks_tree_new_coarse(KsContext *context, const KsDense *coordinates, const guint32 *rows,
                           gsize count);

/* Writes the `wanted` rows nearest to `query`, or all if there are fewer, and returns how many.
 * They are in order of distance, and then of row. */
gsize ks_tree_find_nearest(const KsTree *tree, const double *query, gsize wanted,
                           KsNearSite *nearest);
