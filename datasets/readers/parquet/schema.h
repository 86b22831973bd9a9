/* A Parquet file's columns, and what their values mean. */
#pragma once

#include "datasets/readers/parquet/thrift.h"

typedef enum {
  KS_PARQUET_BOOLEAN,
  KS_PARQUET_INT32,
  KS_PARQUET_INT64,
  KS_PARQUET_INT96,
  KS_PARQUET_FLOAT,
  KS_PARQUET_DOUBLE,
  KS_PARQUET_BYTES,
  KS_PARQUET_FIXED_BYTES,
} KsParquetType;

typedef enum {
  KS_MEANS_INTEGER,
  KS_MEANS_UNSIGNED,
  KS_MEANS_REAL,
  KS_MEANS_DECIMAL,
  /* The rest become text. */
  KS_MEANS_TEXT,
  KS_MEANS_IDENTIFIER,
  KS_MEANS_FLAG,
  KS_MEANS_DATE,
  KS_MEANS_TIME,
  KS_MEANS_MOMENT,
} KsParquetMeaning;

/* A field at the top of the schema. */
typedef struct {
  char *name;
  gsize leaf;           /* Its first column's place in a row group. */
  gboolean is_readable; /* It is flat, or a list of numbers. Only then is the rest set. */
  gboolean is_duration;
  KsParquetType type;
  gsize size; /* Of a value in bytes, or 0 if that varies or is a bit. */
  KsParquetMeaning meaning;
  int scale;     /* A decimal's places, or those of a time in seconds. */
  guint defined; /* The definition level of a value that is not null. */
  guint in_list; /* That of an element of its list, or 0 if it is flat. */
} KsParquetField;

/* The KsParquetField of the schema's elements, or NULL if they are damaged. */
GArray *ks_parquet_list_fields(const KsThrift *schema);
