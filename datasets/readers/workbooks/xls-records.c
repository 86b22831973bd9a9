#include "datasets/readers/workbooks/xls-records.h"

#define CONTINUE 0x3c

enum { IS_WIDE = 1, HAS_PHONETICS = 4, HAS_RUNS = 8 };

gboolean ks_xls_next(KsXlsRecords *records) {
  records->type = (guint)ks_bytes_read(&records->rest, 2);
  records->body = ks_bytes_split(&records->rest, ks_bytes_read(&records->rest, 2));
  return !records->rest.ran_out;
}

gboolean ks_xls_continue(KsXlsRecords *records) {
  KsXlsRecords next = *records;
  if (records->body.left > 0 || records->body.ran_out || !ks_xls_next(&next) ||
      next.type != CONTINUE)
    return FALSE;
  *records = next;
  return TRUE;
}

static void append_unit(GString *out, gunichar unit, gunichar *high) {
  gunichar letter = *high && unit >= 0xdc00 && unit < 0xe000
                        ? 0x10000 + ((*high - 0xd800) << 10) + (unit - 0xdc00)
                        : unit;
  *high = unit >= 0xd800 && unit < 0xdc00 ? unit : 0;
  if (!*high)
    g_string_append_unichar(out, letter && g_unichar_validate(letter) ? letter : 0xfffd);
}

void ks_xls_read_string(KsXlsRecords *records, gsize length, GString *out) {
  KsBytes *body = &records->body;
  guint64 flags = ks_bytes_read(body, 1),
          trailing = flags & HAS_RUNS ? 4 * ks_bytes_read(body, 2) : 0;
  trailing += flags & HAS_PHONETICS ? ks_bytes_read(body, 4) : 0;
  gunichar high = 0;
  for (gsize i = 0; i < length && !body->ran_out; i++) {
    /* Each part says anew how wide its letters are. */
    if (ks_xls_continue(records))
      flags = ks_bytes_read(body, 1);
    append_unit(out, (gunichar)ks_bytes_read(body, flags & IS_WIDE ? 2 : 1), &high);
  }
  while (trailing > 0 && !body->ran_out) {
    ks_xls_continue(records);
    guint64 part = CLAMP(body->left, 1, trailing);
    ks_bytes_take(body, part);
    trailing -= part;
  }
}
