/* Keys that find a row again after its file has been sorted or extended: its id if that is unique,
 * and otherwise "#" and a hash of its values. */
#pragma once

#include "datasets/table/dataset.h"

/* The name of the column whose ids outlast a sorting, or NULL. */
const char *ks_row_keys_choose_ids(const KsDataset *dataset);

/* A key a row. `id_column` may be NULL, or name a column that the data lacks. */
GPtrArray *ks_row_keys_list(const KsDataset *dataset, const char *id_column);
