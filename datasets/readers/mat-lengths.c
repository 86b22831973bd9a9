#include "datasets/readers/mat-lengths.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#define TAG_SIZE 8
#define HEAD_SIZE 1024

/* The start of a variable: its tag, then its flags, shape, name and numbers, each with a tag. */
typedef struct {
  guint8 bytes[HEAD_SIZE];
  gsize size;
  gboolean big_endian;
} Head;

typedef struct {
  guint32 type;
  gsize start, size, end;
} Part;

static guint32 get_word(const Head *head, gsize at) {
  guint32 word = 0;
  if (at + sizeof word <= head->size)
    memcpy(&word, head->bytes + at, sizeof word);
  return head->big_endian ? GUINT32_FROM_BE(word) : GUINT32_FROM_LE(word);
}

static Part get_part(const Head *head, gsize at) {
  guint32 type = get_word(head, at);
  if (type >> 16) /* Up to four bytes are kept within the tag. */
    return (Part){type & 0xFFFF, at + 4, type >> 16, at + TAG_SIZE};
  gsize size = get_word(head, at + 4);
  return (Part){type, at + TAG_SIZE, size, at + TAG_SIZE + (size + 7) / 8 * 8};
}

static Head inflate_head(const Head *packed) {
  Head head = {.big_endian = packed->big_endian};
  g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  gsize taken = 0;
  g_converter_convert(G_CONVERTER(zlib), packed->bytes + TAG_SIZE, packed->size - TAG_SIZE,
                      head.bytes, sizeof head.bytes, G_CONVERTER_NO_FLAGS, &taken, &head.size,
                      NULL);
  return head;
}

static gboolean check_shape(const KsMatFile *file, const Head *head, GError **error) {
  Part flags = get_part(head, TAG_SIZE), shape = get_part(head, flags.end),
       name = get_part(head, shape.end), numbers = get_part(head, name.end);
  guint32 class = get_word(head, flags.start) & 0xFF;
  gboolean is_numeric = class >= MAT_C_DOUBLE && class <= MAT_C_UINT64;
  if (!(is_numeric || class == MAT_C_CELL || class == MAT_C_STRUCT) ||
      name.end + TAG_SIZE > head->size)
    return TRUE;
  double count = 1;
  for (gsize at = 0; at < shape.size; at += 4)
    count *= get_word(head, shape.start + at);
  double each = numbers.type <= MAT_T_UINT64 ? (double)Mat_SizeOf(numbers.type) : 0;
  /* Each cell or field has at least a tag. */
  gboolean fits =
      is_numeric ? count * each == (double)numbers.size : count * TAG_SIZE <= get_word(head, 4);
  g_autofree char *text =
      g_utf8_make_valid((const char *)head->bytes + name.start, (gssize)name.size);
  return fits || ks_mat_file_fail(file, text, "its contents do not fit its shape", error);
}

static gboolean check_stream(const KsMatFile *file, FILE *stream, GError **error) {
  Head head = {.big_endian =
                   fseeko(stream, KS_MAT_HEADER_SIZE - 2, SEEK_SET) == 0 && getc(stream) == 'M'};
  goffset end = KS_MAT_HEADER_SIZE;
  for (guint count = 0; count <= KS_MAT_MAXIMUM_VARIABLES && fseeko(stream, end, SEEK_SET) == 0;
       count++) {
    head.size = fread(head.bytes, 1, sizeof head.bytes, stream);
    if (head.size < TAG_SIZE)
      break;
    end += TAG_SIZE + (goffset)get_word(&head, 4);
    if (end > file->size)
      return ks_data_fail(error, KS_ERROR_DATA,
                          "%s is damaged or cut short: it has %" G_GOFFSET_FORMAT
                          " bytes, and its arrays need at least %" G_GOFFSET_FORMAT,
                          file->input->name, file->size, end);
    Head plain = get_word(&head, 0) == MAT_T_COMPRESSED ? inflate_head(&head) : head;
    if (!check_shape(file, &plain, error))
      return FALSE;
  }
  return TRUE;
}

gboolean ks_mat_check_lengths(const KsMatFile *file, const char *path, GError **error) {
  FILE *stream = g_fopen(path, "rbe");
  if (!stream)
    return ks_data_fail(error, KS_ERROR_DATA, "Cannot open %s: %s", file->input->name,
                        g_strerror(errno));
  gboolean whole = check_stream(file, stream, error);
  (void)fclose(stream);
  return whole;
}
