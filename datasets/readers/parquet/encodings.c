#include "datasets/readers/parquet/encodings.h"

#include <string.h>

#define LARGEST_BLOCK (1 << 24)
/* Each value may repeat all of the last, so a small page could stand for terabytes. */
#define MOST_REBUILT_BYTES ((guint64)1 << 32)

/* The number at `index` among those packed from the lowest bit up. */
static guint64 unpack(const guint8 *packed, gsize index, guint width) {
  guint64 number = 0;
  gsize bit = index * width;
  for (guint done = 0; done < width;) {
    guint offset = (bit + done) % 8, count = MIN(8 - offset, width - done);
    number |= (guint64)((packed[(bit + done) / 8] >> offset) & ((1U << count) - 1)) << done;
    done += count;
  }
  return number;
}

void ks_parquet_decode_runs(KsBytes *bytes, guint width, guint32 *out, gsize count) {
  bytes->ran_out |= width > 32;
  for (gsize done = 0; done < count && !bytes->ran_out;) {
    guint64 head = ks_bytes_read_varint(bytes), groups = MIN(head >> 1, G_MAXUINT32);
    gsize length = MIN(head & 1 ? 8 * groups : groups, count - done);
    /* Some writers leave off the padding of the last run. */
    const guint8 *packed = head & 1 ? ks_bytes_take(bytes, (length * width + 7) / 8) : NULL;
    guint32 repeated = head & 1 ? 0 : (guint32)ks_bytes_read(bytes, (width + 7) / 8);
    for (gsize k = 0; k < length; k++)
      out[done++] = packed ? (guint32)unpack(packed, k, width) : repeated;
  }
}

void ks_parquet_decode_old_bits(KsBytes *bytes, guint width, guint32 *out, gsize count) {
  const guint8 *packed = ks_bytes_take(bytes, (count * width + 7) / 8);
  for (gsize bit = 0; packed && bit < count * width; bit++)
    out[bit / width] =
        (bit % width ? out[bit / width] << 1 : 0) | (packed[bit / 8] >> (7 - bit % 8) & 1);
}

/* Free with g_free(). */
static guint64 *decode_deltas(KsBytes *bytes, gsize count) {
  guint64 *out = g_new0(guint64, count + 1);
  guint64 block = ks_bytes_read_varint(bytes), parts = ks_bytes_read_varint(bytes);
  guint64 total = ks_bytes_read_varint(bytes), part = parts ? block / parts : 0;
  out[0] = ks_bytes_read_zigzag(bytes);
  bytes->ran_out |= total != count || part == 0 || part % 8 != 0 || block > LARGEST_BLOCK;
  for (gsize done = 1; done < count && !bytes->ran_out;) {
    guint64 least = ks_bytes_read_zigzag(bytes);
    const guint8 *widths = ks_bytes_take(bytes, parts);
    for (gsize i = 0; widths && i < parts && done < count && !bytes->ran_out; i++) {
      gsize length = MIN(part, count - done);
      bytes->ran_out |= widths[i] > 64;
      const guint8 *packed = ks_bytes_take(
          bytes, MAX(MIN(part * widths[i] / 8, bytes->left), (length * widths[i] + 7) / 8));
      for (gsize k = 0; packed && k < length; k++, done++)
        out[done] = out[done - 1] + least + unpack(packed, k, widths[i]);
    }
  }
  return out;
}

typedef struct {
  KsBytes *bytes;
  const KsParquetField *field;
  gsize count;
  KsParquetValueFunc take;
  gpointer data;
} Page;

static void give(const Page *page, gsize index, const guint8 *start, gsize size) {
  gboolean is_number = page->field->type < KS_PARQUET_BYTES && size <= sizeof(guint64);
  KsParquetValue value = {0, start, size};
  if (is_number)
    memcpy(&value.bits, start, size);
  value.bits = GUINT64_FROM_LE(value.bits);
  page->take(index, value, page->data);
}

static void decode_plain(const Page *page) {
  for (gsize i = 0; i < page->count && !page->bytes->ran_out; i++) {
    gsize size = page->field->size ? page->field->size : ks_bytes_read(page->bytes, 4);
    const guint8 *start = ks_bytes_take(page->bytes, size);
    if (start)
      give(page, i, start, size);
  }
}

static void decode_flags(const Page *page, gboolean has_runs) {
  g_autofree guint32 *flags = g_new0(guint32, page->count + 1);
  const guint8 *packed = ks_bytes_take(page->bytes, has_runs ? 4 : (page->count + 7) / 8);
  if (has_runs)
    ks_parquet_decode_runs(page->bytes, 1, flags, page->count);
  for (gsize i = 0; packed && i < page->count; i++)
    page->take(i, (KsParquetValue){.bits = has_runs ? flags[i] : unpack(packed, i, 1)}, page->data);
}

static void decode_integers(const Page *page) {
  g_autofree guint64 *numbers = decode_deltas(page->bytes, page->count);
  for (gsize i = 0; i < page->count; i++)
    page->take(i, (KsParquetValue){.bits = numbers[i]}, page->data);
}

static void decode_strings(const Page *page, gboolean has_prefixes) {
  KsBytes *bytes = page->bytes;
  g_autofree guint64 *prefixes = has_prefixes ? decode_deltas(bytes, page->count) : NULL;
  g_autofree guint64 *lengths = decode_deltas(bytes, page->count);
  g_autoptr(GString) value = g_string_new(NULL);
  guint64 rebuilt = 0;
  for (gsize i = 0; i < page->count && !bytes->ran_out; i++) {
    gsize kept = prefixes ? (guint32)prefixes[i] : 0, added = (guint32)lengths[i];
    bytes->ran_out |= kept > value->len ||
                      (page->field->size && kept + added != page->field->size) ||
                      (rebuilt += kept) > MOST_REBUILT_BYTES;
    const guint8 *start = ks_bytes_take(bytes, added);
    if (!start)
      return;
    g_string_append_len(g_string_truncate(value, kept), (const char *)start, (gssize)added);
    give(page, i, (const guint8 *)value->str, value->len);
  }
}

static void decode_split_streams(const Page *page) {
  gsize size = page->field->size;
  const guint8 *streams = ks_bytes_take(page->bytes, page->count * size);
  g_autofree guint8 *value = g_malloc0(size);
  for (gsize i = 0; streams && i < page->count; i++) {
    for (gsize k = 0; k < size; k++)
      value[k] = streams[k * page->count + i];
    give(page, i, value, size);
  }
}

gboolean ks_parquet_decode_values(KsBytes *bytes, gint64 encoding, const KsParquetField *field,
                                  gsize count, KsParquetValueFunc take, gpointer data) {
  const Page page = {bytes, field, count, take, data};
  if (field->type == KS_PARQUET_BOOLEAN &&
      (encoding == KS_ENCODING_PLAIN || encoding == KS_ENCODING_RUNS))
    decode_flags(&page, encoding == KS_ENCODING_RUNS);
  else if (encoding == KS_ENCODING_PLAIN)
    decode_plain(&page);
  else if (encoding == KS_ENCODING_DELTAS &&
           (field->type == KS_PARQUET_INT32 || field->type == KS_PARQUET_INT64))
    decode_integers(&page);
  else if ((encoding == KS_ENCODING_DELTA_LENGTHS || encoding == KS_ENCODING_DELTA_BYTES) &&
           field->type >= KS_PARQUET_BYTES)
    decode_strings(&page, encoding == KS_ENCODING_DELTA_BYTES);
  else if (encoding == KS_ENCODING_SPLIT_STREAMS && field->size)
    decode_split_streams(&page);
  else
    return FALSE;
  return TRUE;
}
