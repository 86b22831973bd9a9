#include "datasets/readers/parquet/arrow-schema.h"

#include <string.h>

#define KEY "ARROW:schema"
#define PREFIX_SIZE 8

/* Members of the FlatBuffers tables in Arrow's Message.fbs and Schema.fbs, and a type. */
enum { MESSAGE_HEADER = 2, SCHEMA_FIELDS = 1, FIELD_TYPE = 2, DURATION = 18 };

/* Damage only leads to zeros. */
static guint32 read_at(KsBytes buffer, guint32 place, gsize size) {
  ks_bytes_take(&buffer, place);
  return (guint32)ks_bytes_read(&buffer, size);
}

static guint32 follow(KsBytes buffer, guint32 place) {
  return place + read_at(buffer, place, 4);
}

static guint32 find_member(KsBytes buffer, guint32 table, guint32 member) {
  guint32 layout = table - read_at(buffer, table, 4);
  return table + read_at(buffer, layout + 4 + 2 * member, 2);
}

void ks_parquet_mark_durations(const KsThrift *pairs, GArray *fields) {
  for (const KsThrift *pair = NULL; (pair = ks_thrift_next(pairs, pair));) {
    const KsThrift *key = ks_thrift_get(pair, 1), *value = ks_thrift_get(pair, 2);
    if (!key || !value || !key->bytes || !value->bytes || key->number != (gint64)strlen(KEY) ||
        memcmp(key->bytes, KEY, strlen(KEY)) != 0)
      continue;
    g_autofree char *text = g_strndup((const char *)value->bytes, value->number);
    KsBytes buffer = {0};
    g_autofree guint8 *decoded = g_base64_decode(text, &buffer.left);
    buffer.at = decoded;
    ks_bytes_take(&buffer, PREFIX_SIZE);
    guint32 schema = follow(buffer, find_member(buffer, follow(buffer, 0), MESSAGE_HEADER));
    guint32 list = follow(buffer, find_member(buffer, schema, SCHEMA_FIELDS));
    for (guint i = 0; read_at(buffer, list, 4) == fields->len && i < fields->len; i++)
      g_array_index(fields, KsParquetField, i).is_duration =
          read_at(buffer, find_member(buffer, follow(buffer, list + 4 + 4 * i), FIELD_TYPE), 1) ==
          DURATION;
  }
}
