#include "datasets/readers/decoder.h"

#include "datasets/table/reporting.h"

struct KsDecoder {
  const char *file_name;
  char *encoding;
  GConverter *converter;
  GByteArray *waiting;
  gboolean at_end, finished;
  gsize line;
};

KsDecoder *ks_decoder_new(const char *file_name, const char *encoding) {
  KsDecoder *decoder = g_new(KsDecoder, 1);
  *decoder = (KsDecoder){file_name, g_strdup(encoding),
                         G_CONVERTER(g_charset_converter_new("UTF-8", encoding, NULL)),
                         g_byte_array_new(), .line = 1};
  return decoder;
}

void ks_decoder_free(KsDecoder *decoder) {
  g_free(decoder->encoding);
  g_object_unref(decoder->converter);
  g_byte_array_unref(decoder->waiting);
  g_free(decoder);
}

void ks_decoder_feed(KsDecoder *decoder, const char *bytes, gsize size) {
  g_byte_array_append(decoder->waiting, (const guint8 *)bytes, size);
  decoder->at_end = size == 0;
}

gboolean ks_decoder_take(KsDecoder *decoder, char *out, gsize room, gsize *size,
                         gboolean *is_hungry, GError **error) {
  g_autoptr(GError) fault = NULL;
  while (!decoder->finished && !fault && *size < room) {
    gsize read = 0, written = 0;
    decoder->finished =
        g_converter_convert(decoder->converter, decoder->waiting->data, decoder->waiting->len,
                            out + *size, room - *size,
                            decoder->at_end ? G_CONVERTER_INPUT_AT_END : G_CONVERTER_NO_FLAGS,
                            &read, &written, &fault) == G_CONVERTER_FINISHED;
    g_byte_array_remove_range(decoder->waiting, 0, read);
    for (; written > 0; written--)
      decoder->line += out[(*size)++] == '\n';
  }
  *is_hungry = !decoder->at_end && g_error_matches(fault, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT);
  return !fault || *is_hungry || g_error_matches(fault, G_IO_ERROR, G_IO_ERROR_NO_SPACE) ||
         ks_text_fail_encoding(decoder->file_name, decoder->line, decoder->encoding, error);
}

gboolean ks_text_fail_encoding(const char *file_name, gsize line, const char *encoding,
                               GError **error) {
  return ks_data_fail(error, KS_ERROR_ENCODING,
                      "%s, line %zu: the text is not in the encoding %s. Name its encoding "
                      "(--encoding NAME), such as windows-1252 or UTF-16, or save the file as "
                      "“CSV UTF-8”.",
                      file_name, line, encoding);
}

gboolean ks_text_check_utf8(const char *file_name, gsize line, const char *text, gsize size,
                            GError **error) {
  return g_utf8_validate_len(text, size, NULL) ||
         ks_text_fail_encoding(file_name, line, "UTF-8", error);
}
