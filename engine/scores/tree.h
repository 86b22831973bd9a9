/* A k-d tree over some rows of a plot, for exact nearest neighbours. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"

#define KS_NO_ROW G_MAXUINT32

typedef struct KsTree KsTree;
KS_DEFINE_SHARED(KsTree)

/* A tree over the listed rows of `coordinates`. It keeps neither argument. */
KsTree *ks_tree_new(KsContext *context, const KsDense *coordinates, const guint32 *rows,
                    gsize count);

/* The same, and as exact, but many times quicker to build and slower to search: for few queries. */
KsTree *ks_tree_new_coarse(KsContext *context, const KsDense *coordinates, const guint32 *rows,
                           gsize count);

/* The row nearest to `query` other than `excluded`: the lowest of those that tie, or KS_NO_ROW. */
guint32 ks_tree_find_nearest(const KsTree *tree, const double *query, guint32 excluded);
