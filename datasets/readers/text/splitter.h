/* Splits text as people save it. Lines with runs of spaces or stray quotes are spelled again as
 * strict CSV on their way to the tokeniser, and the others pass untouched. */
#pragma once

#include "datasets/readers/text/tokeniser.h"

typedef struct {
  char separator;             /* A space stands for any run of spaces and tabs. */
  gboolean quotes_span_lines; /* Otherwise a quote left open is an ordinary character. */
} KsDialect;

typedef struct KsSplitter KsSplitter;

/* These four work as the tokeniser's do. */
KsSplitter *ks_splitter_new(const char *file_name, KsDialect dialect, KsRowFunc take_row,
                            gpointer data);
gboolean ks_splitter_feed(KsSplitter *splitter, const char *bytes, gsize size, GError **error);
gboolean ks_splitter_finish(KsSplitter *splitter, GError **error);
void ks_splitter_free(KsSplitter *splitter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsSplitter, ks_splitter_free)

/* The length of the #, % or // that `text` starts with, or 0. */
gsize ks_comment_mark_size(const char *text);
