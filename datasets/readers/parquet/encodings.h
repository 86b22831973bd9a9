/* How Parquet packs a page's levels and values:
 * https://parquet.apache.org/docs/file-format/data-pages/encodings/ */
#pragma once

#include "datasets/readers/parquet/schema.h"

typedef enum {
  KS_ENCODING_PLAIN,
  KS_ENCODING_OLD_DICTIONARY = 2,
  KS_ENCODING_RUNS,
  KS_ENCODING_OLD_BITS,
  KS_ENCODING_DELTAS,
  KS_ENCODING_DELTA_LENGTHS,
  KS_ENCODING_DELTA_BYTES,
  KS_ENCODING_DICTIONARY,
  KS_ENCODING_SPLIT_STREAMS,
} KsParquetEncoding;

/* A value as it is stored: its bits, or else `size` bytes that last until the next value. */
typedef struct {
  guint64 bits;
  const guint8 *bytes;
  gsize size;
} KsParquetValue;

/* Takes the value at `index`. */
typedef void (*KsParquetValueFunc)(gsize index, KsParquetValue value, gpointer data);

/* Each of these marks the bytes as run out if they are damaged. */

/* `count` numbers of `width` bits, in runs that are repeated or packed. */
void ks_parquet_decode_runs(KsBytes *bytes, guint width, guint32 *out, gsize count);

/* The same packed from the highest bit down, as the first writers did their levels. */
void ks_parquet_decode_old_bits(KsBytes *bytes, guint width, guint32 *out, gsize count);

/* `count` values in any encoding but a dictionary's. FALSE if the field cannot have that one. */
gboolean ks_parquet_decode_values(KsBytes *bytes, gint64 encoding, const KsParquetField *field,
                                  gsize count, KsParquetValueFunc take, gpointer data);
