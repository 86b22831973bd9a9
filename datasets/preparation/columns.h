/* Chooses the columns that are features, and says which are not. */
#pragma once

#include "datasets/preparation/split.h"

/* A flag for each column of `table`, which has each point at one of its `rows`. `wanted` lists
 * names and patterns, or is NULL for the usual columns. The label is never among them, in any form.
 * Free with g_free(). */
guint8 *ks_columns_choose(const KsSplit *split, const KsDataset *table, const guint32 *rows,
                          const char *wanted, GPtrArray *notes, GError **error);
