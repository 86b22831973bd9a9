#include "datasets/readers/folders/image-ends.h"

#include "datasets/readers/folders/image-type.h"

#include <string.h>

/* Whether the end marker follows the start of the picture's data, and not just a thumbnail's. */
static gboolean is_whole_jpeg(const guint8 *bytes, gsize size) {
  enum { MARK = 0xff, START_OF_SCAN = 0xda, END = 0xd9 };
  gsize at = 2;
  while (at + 4 <= size && !(bytes[at] == MARK && bytes[at + 1] == START_OF_SCAN))
    at += bytes[at] != MARK || bytes[at + 1] == MARK ? 1 : 2 + (bytes[at + 2] << 8 | bytes[at + 3]);
  for (; at + 2 <= size; at++)
    if (bytes[at] == MARK && bytes[at + 1] == END)
      return TRUE;
  return FALSE;
}

/* Moves past the next number of a PNM file, and any comments before it. FALSE if there is none. */
static gboolean read_pnm_number(const char *text, gsize size, gsize *at, guint64 *number) {
  for (gboolean in_comment = FALSE; *at < size && (in_comment || !g_ascii_isdigit(text[*at]));
       ++*at)
    in_comment = text[*at] == '#' || (in_comment && text[*at] != '\n');
  gsize first = *at;
  for (*number = 0; *at < size && g_ascii_isdigit(text[*at]); ++*at)
    *number = MIN(*number * 10 + (text[*at] - '0'), G_MAXINT32);
  return *at > first;
}

static gboolean is_whole_pnm(const char *text, gsize size) {
  gboolean is_binary = text[1] > '3', has_bits = text[1] == '1' || text[1] == '4';
  gsize at = 2;
  guint64 width, height, most = 1, value;
  if (!read_pnm_number(text, size, &at, &width) || !read_pnm_number(text, size, &at, &height) ||
      (!has_bits && !read_pnm_number(text, size, &at, &most)))
    return FALSE;
  guint64 values = width * height * (text[1] == '3' || text[1] == '6' ? 3 : 1), found = 0;
  if (is_binary)
    return size - at > (has_bits ? (width + 7) / 8 * height : values * (most > 255 ? 2 : 1));
  if (!has_bits)
    while (read_pnm_number(text, size, &at, &value))
      found++;
  for (; at < size; at++)
    found += g_ascii_isdigit(text[at]) ? 1 : 0;
  return found >= values;
}

gboolean ks_image_is_cut_short(GBytes *bytes) {
  gsize size = 0;
  const char *contents = g_bytes_get_data(bytes, &size);
  const char *type = ks_image_find_type(contents, size);
  if (g_str_equal(type, "bmp")) {
    guint32 stated = 0;
    memcpy(&stated, contents + 2, MIN(size - 2, sizeof stated));
    return GUINT32_FROM_LE(stated) > size;
  }
  if (g_str_equal(type, "jpeg"))
    return !is_whole_jpeg((const guint8 *)contents, size);
  if (!g_str_equal(type, "png"))
    return g_str_equal(type, "pnm") && !is_whole_pnm(contents, size);
  for (; size >= 8; size--)
    if (memcmp(contents + size - 8, "IEND\xae\x42\x60\x82", 8) == 0)
      return FALSE;
  return TRUE;
}
