/* Turns text into UTF-8 from the encoding that the user names. Nothing is guessed. */
#pragma once

#include <glib.h>

typedef struct KsDecoder KsDecoder;

/* `file_name` is for messages, and must outlive it. The encoding must be one that iconv knows. */
KsDecoder *ks_decoder_new(const char *file_name, const char *encoding);

/* Takes the next bytes. An empty piece marks the end. */
void ks_decoder_feed(KsDecoder *decoder, const char *bytes, gsize size);

/* Appends to the `size` bytes at `out`, up to `room`. Sets `is_hungry` if it needs more bytes. */
gboolean ks_decoder_take(KsDecoder *decoder, char *out, gsize room, gsize *size,
                         gboolean *is_hungry, GError **error);

void ks_decoder_free(KsDecoder *decoder);

/* Sets the KS_ERROR_ENCODING for a line that is not in the encoding. Returns FALSE. */
gboolean ks_text_fail_encoding(const char *file_name, gsize line, const char *encoding,
                               GError **error);

/* Whether a line is UTF-8 without zero bytes; if not, it sets that error. */
gboolean ks_text_check_utf8(const char *file_name, gsize line, const char *text, gsize size,
                            GError **error);
