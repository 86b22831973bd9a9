/* Columns of the data that are appended to a table of results. */
#pragma once

#include "datasets/table/dataset.h"

/* The columns in a list such as "name,site", where "name" stands for the rows' names or ids. `list`
 * may be NULL. An unknown column is a KS_ERROR_USAGE. */
GPtrArray *ks_appended_columns_find(const KsDataset *dataset, const char *list, GError **error);

/* Each appends cells to a CSV row. `columns` may be NULL. */
void ks_appended_columns_add_headings(GString *csv, const GPtrArray *columns);
void ks_appended_columns_add_cells(GString *csv, const KsDataset *dataset, const GPtrArray *columns,
                                   gsize row);

/* Appends a cell as it was read, or an empty one if `column` is NULL. */
void ks_csv_add_cell(GString *csv, const KsDataset *dataset, const KsColumn *column, gsize row);
