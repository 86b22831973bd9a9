/* Builds a data set from rows of cells, whatever format they came from. */
#pragma once

#include "datasets/table/dataset.h"
#include "datasets/table/size-limits.h"

typedef struct KsTable KsTable;

/* A table of `width` columns. `names` may be NULL; `file_name` is for messages. */
KsTable *ks_table_new(const char *file_name, const char *const *names, gsize width,
                      gboolean decimal_comma);

/* Appends a row. Empty cells past the last column are ignored. A row of another width is an error,
 * unless it is prose with no data below. */
gboolean ks_table_add_row(KsTable *table, const KsCellRow *row, GError **error);

/* The data set, whose columns have only their `cells`: the checks say what they are. Call it once.
 */
KsDataset *ks_table_finish(KsTable *table);

void ks_table_free(KsTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsTable, ks_table_free)
