/* Some of the data's rows as they were read, before any scaling, as a CSV file. */
#pragma once

#include "datasets/preparation/prepare.h"

/* Writes the points whose flag is set, in input order, atomically. The columns are row (source_row
 * if the data has a column of that name), the data's own, and then text or feature1 and so on. */
gboolean ks_rows_write(const KsPrepared *prepared, const guint8 *flags, const char *path,
                       GError **error);

/* Writes every row of the data set's own columns. */
gboolean ks_table_write(const KsDataset *dataset, const char *path, GError **error);
