/* Tables that have a sample in each column. */
#pragma once

#include "datasets/table/dataset.h"
#include "datasets/table/reporting.h"

/* Makes each row a column, and the header the rows' names. It needs no types yet. */
gboolean ks_table_transpose(KsDataset *table, KsContext *context, GError **error);

/* Whether a column's name, such as "gene_id", says that the rows are features. */
gboolean ks_name_suggests_features(const char *name);
