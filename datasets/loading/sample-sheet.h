/* A labels file that describes a table's columns, and not its rows. */
#pragma once

#include "datasets/table/dataset.h"

/* Whether the sheet's ids are in the table's header, and not its row names. */
gboolean ks_sheet_names_columns(const KsDataset *table, const KsDataset *sheet);
