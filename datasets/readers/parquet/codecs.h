/* The ways that a Parquet page may be compressed. */
#pragma once

#include "datasets/readers/bytes.h"

#define KS_CODEC_NONE 0

/* The name of a codec that is not supported, or NULL for one that is. */
const char *ks_parquet_name_unsupported_codec(gint64 codec);

/* Whether the bytes unpack to exactly `size`. */
gboolean ks_parquet_unpack(gint64 codec, KsBytes packed, guint8 *out, gsize size);
