/* Splits delimited text into rows of cells with libcsv, and keeps count of lines. */
#pragma once

#include <glib.h>

typedef struct KsTokeniser KsTokeniser;

/* Takes a row that starts on `line` and has a cell that is not empty. FALSE stops the reading. */
typedef gboolean (*KsRowFunc)(const char *const *cells, gsize count, gsize line, gpointer data,
                              GError **error);

/* `file_name` is for messages, and must outlive it. */
KsTokeniser *ks_tokeniser_new(const char *file_name, char separator, KsRowFunc take_row,
                              gpointer data);

/* Takes the next bytes, which may end anywhere. */
gboolean ks_tokeniser_feed(KsTokeniser *tokeniser, const char *bytes, gsize size, GError **error);

/* Hands over a last row that has no line break. */
gboolean ks_tokeniser_finish(KsTokeniser *tokeniser, GError **error);

void ks_tokeniser_free(KsTokeniser *tokeniser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsTokeniser, ks_tokeniser_free)
