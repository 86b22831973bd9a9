/* A growing array of whole numbers, each in as few bytes as the largest needs. */
#pragma once

#include <glib.h>
#include <string.h>

/* Zeroed, it is empty. */
typedef struct {
  guint8 *bytes; /* With eight to spare, so that a number is one load. */
  gsize count, capacity;
  guint width;
  guint64 mask;
} KsPacked;

/* Makes room for one more number as large as `number`. FALSE if there is no memory. */
gboolean ks_packed_make_room(KsPacked *packed, guint64 number);

static inline gboolean ks_packed_add(KsPacked *packed, guint64 number) {
  if ((packed->count == packed->capacity || number > packed->mask) &&
      !ks_packed_make_room(packed, number))
    return FALSE;
  number = GUINT64_TO_LE(number);
  memcpy(packed->bytes + packed->count++ * packed->width, &number, sizeof number);
  return TRUE;
}

static inline guint64 ks_packed_get(const KsPacked *packed, gsize index) {
  guint64 number;
  memcpy(&number, packed->bytes + index * packed->width, sizeof number);
  return GUINT64_FROM_LE(number) & packed->mask;
}

void ks_packed_remove_first(KsPacked *packed);
void ks_packed_clear(KsPacked *packed);
