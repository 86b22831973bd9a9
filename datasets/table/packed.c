#include "datasets/table/packed.h"

gboolean ks_packed_make_room(KsPacked *packed, guint64 number) {
  KsPacked wider = *packed;
  for (; number > wider.mask; wider.width++)
    wider.mask = wider.mask << 8 | 0xff;
  if (packed->count == packed->capacity)
    wider.capacity += packed->capacity / 2 + 8;
  wider.bytes = g_try_realloc(packed->bytes, wider.capacity * wider.width + sizeof number);
  if (!wider.bytes)
    return FALSE;
  packed->bytes = wider.bytes;
  for (gsize i = wider.width > packed->width ? packed->count : 0; i-- > 0;) {
    guint64 moved = GUINT64_TO_LE(ks_packed_get(packed, i));
    memcpy(wider.bytes + i * wider.width, &moved, wider.width);
  }
  *packed = wider;
  return TRUE;
}

void ks_packed_remove_first(KsPacked *packed) {
  memmove(packed->bytes, packed->bytes + packed->width, --packed->count * packed->width);
}

void ks_packed_clear(KsPacked *packed) {
  g_free(packed->bytes);
  *packed = (KsPacked){0};
}
