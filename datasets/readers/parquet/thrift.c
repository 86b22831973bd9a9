#include "datasets/readers/parquet/thrift.h"

#define DEEPEST 32
#define MOST_NODES 20000000

enum { STOP, YES, NO, BYTE, SHORT, INT, LONG, DOUBLE, STRING, LIST, SET, MAP, STRUCT, UUID };

typedef struct {
  KsBytes *bytes;
  GArray *nodes;
} Parser;

static void parse_value(const Parser *parser, guint type, gint32 id, int depth);

/* NOLINTNEXTLINE(misc-no-recursion): the depth is limited. */
static void parse_struct(const Parser *parser, int depth) {
  guint32 id = 0;
  for (guint head; (head = (guint)ks_bytes_read(parser->bytes, 1)) != STOP;) {
    id = head >> 4 ? id + (head >> 4) : (guint32)ks_bytes_read_zigzag(parser->bytes);
    parse_value(parser, head & 15, (gint32)id, depth);
  }
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void parse_elements(const Parser *parser, gboolean is_map, int depth) {
  KsBytes *bytes = parser->bytes;
  guint64 count = is_map ? 2 * ks_bytes_read_varint(bytes) : 0;
  guint head = !is_map || count ? (guint)ks_bytes_read(bytes, 1) : 0;
  if (!is_map)
    count = head >> 4 == 15 ? ks_bytes_read_varint(bytes) : head >> 4;
  for (guint64 i = 0; i < count && !bytes->ran_out; i++) {
    guint type = is_map && i % 2 == 0 ? head >> 4 : head & 15;
    parse_value(parser, type == YES || type == NO ? BYTE : type, 0, depth);
  }
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void parse_value(const Parser *parser, guint type, gint32 id, int depth) {
  KsBytes *bytes = parser->bytes;
  guint place = parser->nodes->len;
  KsThrift node = {type == YES, NULL, 1, id};
  bytes->ran_out |= depth > DEEPEST || place >= MOST_NODES || type == STOP || type > UUID;
  if (bytes->ran_out)
    return;
  g_array_append_val(parser->nodes, node);
  if (type == BYTE)
    node.number = (gint64)ks_bytes_read(bytes, 1);
  else if (type >= SHORT && type <= LONG)
    node.number = ks_bytes_read_zigzag(bytes);
  else if (type == DOUBLE || type == UUID)
    ks_bytes_take(bytes, type == UUID ? 16 : 8);
  else if (type == STRING)
    node.bytes = ks_bytes_take(bytes, node.number = (gint64)ks_bytes_read_varint(bytes));
  else if (type == STRUCT)
    parse_struct(parser, depth + 1);
  else if (type >= LIST)
    parse_elements(parser, type == MAP, depth + 1);
  node.span = parser->nodes->len - place;
  g_array_index(parser->nodes, KsThrift, place) = node;
}

GArray *ks_thrift_parse(KsBytes *bytes) {
  g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(KsThrift));
  parse_value(&(Parser){bytes, nodes}, STRUCT, 0, 0);
  return bytes->ran_out ? NULL : g_steal_pointer(&nodes);
}

const KsThrift *ks_thrift_next(const KsThrift *parent, const KsThrift *child) {
  if (!parent)
    return NULL;
  const KsThrift *next = child ? child + child->span : parent + 1;
  return next < parent + parent->span ? next : NULL;
}

const KsThrift *ks_thrift_get(const KsThrift *parent, int id) {
  const KsThrift *member = ks_thrift_next(parent, NULL);
  while (member && member->id != id)
    member = ks_thrift_next(parent, member);
  return member;
}

gint64 ks_thrift_get_number(const KsThrift *parent, int id) {
  const KsThrift *member = ks_thrift_get(parent, id);
  return member ? member->number : -1;
}
