/* Bytes that are read from the front. Reading past their end gives zeros, and marks them. */
#pragma once

#include <glib.h>

typedef struct {
  const guint8 *at;
  gsize left;
  gboolean ran_out;
} KsBytes;

/* The next `count` bytes, or NULL. */
static inline const guint8 *ks_bytes_take(KsBytes *bytes, guint64 count) {
  if (bytes->ran_out || count > bytes->left) {
    bytes->ran_out = TRUE;
    return NULL;
  }
  const guint8 *start = bytes->at;
  bytes->at += count;
  bytes->left -= count;
  return start;
}

/* The same as bytes of their own. */
static inline KsBytes ks_bytes_split(KsBytes *bytes, guint64 count) {
  const guint8 *start = ks_bytes_take(bytes, count);
  return (KsBytes){start, bytes->ran_out ? 0 : count, bytes->ran_out};
}

/* A little-endian number of up to eight bytes. */
static inline guint64 ks_bytes_read(KsBytes *bytes, gsize size) {
  const guint8 *start = ks_bytes_take(bytes, size);
  guint64 number = 0;
  for (gsize k = 0; start && k < size; k++)
    number |= (guint64)start[k] << 8 * k;
  return number;
}

/* Seven bits a byte, the lowest first. */
static inline guint64 ks_bytes_read_varint(KsBytes *bytes) {
  guint64 number = 0;
  for (guint shift = 0; shift < 64; shift += 7) {
    guint64 byte = ks_bytes_read(bytes, 1);
    number |= (byte & 0x7f) << shift;
    if (byte < 0x80)
      return number;
  }
  bytes->ran_out = TRUE;
  return 0;
}

static inline gint64 ks_bytes_read_zigzag(KsBytes *bytes) {
  guint64 number = ks_bytes_read_varint(bytes);
  return (gint64)(number >> 1 ^ (0 - (number & 1)));
}
