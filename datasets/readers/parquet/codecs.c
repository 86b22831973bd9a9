#include "datasets/readers/parquet/codecs.h"

#define ZLIB_CONST
#include <snappy-c.h>
#include <zlib.h>
#include <zstd.h>

/* With this, zlib takes a gzip or a zlib header. */
#define ANY_HEADER (MAX_WBITS + 32)

enum { SNAPPY = 1, GZIP, LZO, BROTLI, LZ4, ZSTANDARD, LZ4_RAW };

const char *ks_parquet_name_unsupported_codec(gint64 codec) {
  if ((codec >= KS_CODEC_NONE && codec <= GZIP) || codec == ZSTANDARD)
    return NULL;
  return codec == LZO                       ? "LZO"
         : codec == BROTLI                  ? "Brotli"
         : codec == LZ4 || codec == LZ4_RAW ? "LZ4"
                                            : "an unknown codec";
}

/* A page may hold several members, one after another. */
static gboolean inflate_all(KsBytes packed, guint8 *out, gsize size) {
  z_stream stream = {.next_in = packed.at, .avail_in = (uInt)packed.left, .avail_out = (uInt)size};
  stream.next_out = out;
  int status = inflateInit2(&stream, ANY_HEADER);
  while (status == Z_OK && (status = inflate(&stream, Z_FINISH)) == Z_STREAM_END &&
         stream.avail_out > 0)
    status = inflateReset(&stream);
  inflateEnd(&stream);
  return status == Z_STREAM_END;
}

gboolean ks_parquet_unpack(gint64 codec, KsBytes packed, guint8 *out, gsize size) {
  size_t length = size;
  if (size == 0)
    return TRUE;
  if (codec == SNAPPY)
    return snappy_uncompress((const char *)packed.at, packed.left, (char *)out, &length) ==
               SNAPPY_OK &&
           length == size;
  return codec == GZIP ? inflate_all(packed, out, size)
                       : ZSTD_decompress(out, size, packed.at, packed.left) == size;
}
