/* What only Arrow's own schema says of a Parquet file's fields. */
#pragma once

#include "datasets/readers/parquet/schema.h"

/* Marks the KsParquetField that are durations, which Parquet stores as plain integers. `pairs` is
 * the footer's key-value metadata, and may be NULL. */
void ks_parquet_mark_durations(const KsThrift *pairs, GArray *fields);
