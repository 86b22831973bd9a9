/* From a stored Parquet value to a number or text. */
#pragma once

#include "datasets/readers/parquet/encodings.h"

/* For a field that means whole numbers. An unsigned one keeps its bits. */
gint64 ks_parquet_to_integer(const KsParquetField *field, KsParquetValue value);

/* For one that means any number. */
double ks_parquet_to_number(const KsParquetField *field, KsParquetValue value);

/* For any other. Dates and times are spelled as ISO 8601 has them, in UTC. */
char *ks_parquet_to_text(const KsParquetField *field, KsParquetValue value);
