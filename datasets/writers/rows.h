/* Some of the data's rows as they were read, before any scaling, as a CSV file. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/fit.h"

/* Writes the points whose flag is set, in input order, atomically. The columns are row (source_row
 * if the data has a column of that name), the data's own, and then text or feature1 and so on. */
gboolean ks_rows_write(const KsPrepared *prepared, const guint8 *flags, const char *path,
                       GError **error);

/* Writes every row of the data set's own columns. */
gboolean ks_table_write(const KsDataset *dataset, const char *path, GError **error);

/* CSV of every row that passes --where, with the user's columns and then each KsEmbedding's
 * coordinates. A row that is not a point has none. */
GString *ks_whole_table_format(const KsSplit *split, const GPtrArray *embeddings, GError **error);

/* The same in a file, or an AnnData file if the path ends so. */
gboolean ks_whole_table_write(const KsSplit *split, const GPtrArray *embeddings, const char *path,
                              GError **error);
