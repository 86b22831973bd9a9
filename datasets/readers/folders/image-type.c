#include "datasets/readers/folders/image-type.h"

#include <string.h>

static gboolean starts_with(const char *head, gsize size, const char *signature, gsize length) {
  return size >= length && memcmp(head, signature, length) == 0;
}

/* A text may start with "P2 " too, but not go on with a number or a comment. */
static gboolean is_pnm(const char *head, gsize size) {
  if (size < 4 || head[0] != 'P' || head[1] < '1' || head[1] > '6')
    return FALSE;
  gsize i = 2;
  while (i < size - 1 && g_ascii_isspace(head[i]))
    i++;
  return i > 2 && (g_ascii_isdigit(head[i]) || head[i] == '#');
}

const char *ks_image_find_type(const char *head, gsize size) {
  if (starts_with(head, size, "\x89PNG", 4))
    return "png";
  if (starts_with(head, size, "\xff\xd8\xff", 3))
    return "jpeg";
  if (starts_with(head, size, "GIF87a", 6) || starts_with(head, size, "GIF89a", 6))
    return "gif";
  if (starts_with(head, size, "II*\0", 4) || starts_with(head, size, "MM\0*", 4))
    return "tiff";
  if (starts_with(head, size, "BM", 2) && memchr(head, '\0', MIN(size, 14)))
    return "bmp";
  return is_pnm(head, size) ? "pnm" : NULL;
}
