/* Splits delimited text, as people save it, into rows of cells. A quote that does not enclose a
 * cell is an ordinary character, which a strict CSV parser would refuse. */
#pragma once

#include "datasets/table/cell.h"

typedef struct {
  char separator;             /* A space stands for any run of spaces and tabs. */
  gboolean quotes_span_lines; /* Otherwise a quote left open is an ordinary character. */
} KsDialect;

typedef struct KsSplitter KsSplitter;

/* Takes a row that has a cell that is not empty. FALSE stops the reading. */
typedef gboolean (*KsRowFunc)(const KsCellRow *row, gpointer data, GError **error);

/* `file_name` is for messages, and must outlive it. */
KsSplitter *ks_splitter_new(const char *file_name, KsDialect dialect, KsRowFunc take_row,
                            gpointer data);

/* Takes the next bytes, which may end anywhere. Text that is not UTF-8 is an error. */
gboolean ks_splitter_feed(KsSplitter *splitter, const char *bytes, gsize size, GError **error);

/* Hands over a last row that has no line break. */
gboolean ks_splitter_finish(KsSplitter *splitter, GError **error);

/* How many lines it has taken. */
gsize ks_splitter_count_lines(const KsSplitter *splitter);

void ks_splitter_free(KsSplitter *splitter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsSplitter, ks_splitter_free)

/* The length of the #, % or // that `text` starts with, or 0. */
gsize ks_comment_mark_size(const char *text);
