/* A column's distinct values. */
#pragma once

#include "datasets/table/dataset.h"

/* Lists a column's values in natural order, and gives each row its place among them, or
 * KS_UNLABELLED. FALSE if there are more than `limit`. */
gboolean ks_column_rank_values(const KsDataset *dataset, const KsColumn *column, gint32 limit,
                               gint32 *codes, GPtrArray *names);
