/* Reads one column of a Parquet file, a row group at a time. */
#pragma once

#include "datasets/readers/input.h"
#include "datasets/readers/parquet/schema.h"
#include "datasets/table/dataset.h"

typedef struct KsParquetColumn KsParquetColumn;

/* For a readable field of a file that has so many rows. */
KsParquetColumn *ks_parquet_column_new(const KsInput *input, const KsParquetField *field,
                                       gsize rows);

/* Reads the pages of a ColumnChunk, which must hold `rows` rows. */
gboolean ks_parquet_column_read(KsParquetColumn *column, KsBytes file, const KsThrift *chunk,
                                gsize rows, GError **error);

/* Appends what has been read to the data set. */
void ks_parquet_column_finish(KsParquetColumn *column, KsDataset *dataset);

void ks_parquet_column_free(KsParquetColumn *column);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsParquetColumn, ks_parquet_column_free)
