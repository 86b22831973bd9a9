#include "datasets/readers/text/tokeniser.h"

#include "datasets/table/monitor.h"
#include "datasets/table/size-limits.h"

#include <csv.h>
#include <string.h>

#define MAXIMUM_ROW_MIB 64

struct KsTokeniser {
  struct csv_parser parser;
  const char *file_name;
  KsRowFunc take_row;
  gpointer data;
  char *text; /* The row's cells so far, each ended by a NUL. */
  gsize length, capacity, count;
  guint32 *starts; /* Of each cell in `text`, which may move until the row ends. */
  const char **cells;
  char line_break;
  gsize line, row_line, row_size;
  gboolean stopped;
  GError *error;
};

KsTokeniser *ks_tokeniser_new(const char *file_name, char separator, KsRowFunc take_row,
                              gpointer data) {
  KsTokeniser *tokeniser = g_new(KsTokeniser, 1);
  *tokeniser = (KsTokeniser){.file_name = file_name,
                             .take_row = take_row,
                             .data = data,
                             .starts = g_new(guint32, KS_MAXIMUM_COLUMNS),
                             .cells = g_new(const char *, KS_MAXIMUM_COLUMNS),
                             .line = 1};
  csv_init(&tokeniser->parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  csv_set_delim(&tokeniser->parser, separator);
  csv_set_blk_size(&tokeniser->parser, 1 << 16);
  return tokeniser;
}

void ks_tokeniser_free(KsTokeniser *tokeniser) {
  csv_free(&tokeniser->parser);
  g_free(tokeniser->text);
  g_free(tokeniser->starts);
  g_free(tokeniser->cells);
  g_clear_error(&tokeniser->error);
  g_free(tokeniser);
}

static void end_cell(void *cell, size_t size, void *data) {
  KsTokeniser *tokeniser = data;
  const char *text = size ? cell : "";
  while (size && g_ascii_isspace(text[size - 1]))
    size--;
  for (; size && g_ascii_isspace(*text); size--)
    text++;
  if (size && !*text)
    size = 0; /* A NUL in the file must not make an empty row look filled. */
  if (tokeniser->length + size >= tokeniser->capacity) {
    tokeniser->capacity = 2 * (tokeniser->length + size + 1);
    tokeniser->text = g_realloc(tokeniser->text, tokeniser->capacity);
  }
  if (tokeniser->count < KS_MAXIMUM_COLUMNS)
    tokeniser->starts[tokeniser->count] = (guint32)tokeniser->length;
  memcpy(tokeniser->text + tokeniser->length, text, size);
  tokeniser->length += size;
  tokeniser->text[tokeniser->length++] = '\0';
  tokeniser->count++;
}

static void end_row(int terminator, void *data) {
  KsTokeniser *tokeniser = data;
  gboolean is_empty = tokeniser->length == tokeniser->count;
  if (!is_empty && !tokeniser->stopped && tokeniser->count <= KS_MAXIMUM_COLUMNS) {
    for (gsize k = 0; k < tokeniser->count; k++)
      tokeniser->cells[k] = tokeniser->text + tokeniser->starts[k];
    tokeniser->stopped =
        !tokeniser->take_row(tokeniser->cells, tokeniser->count, tokeniser->row_line,
                             tokeniser->data, &tokeniser->error);
  } else if (!is_empty && !tokeniser->stopped) {
    tokeniser->stopped = !ks_data_fail(
        &tokeniser->error, KS_ERROR_TOO_LARGE, "%s, line %zu: a table may have at most %d columns",
        tokeniser->file_name, tokeniser->row_line, KS_MAXIMUM_COLUMNS);
  }
  tokeniser->length = tokeniser->count = tokeniser->row_size = 0;
}

static gboolean propagate(KsTokeniser *tokeniser, GError **error) {
  if (tokeniser->error)
    g_propagate_error(error, g_steal_pointer(&tokeniser->error));
  return !tokeniser->stopped;
}

static gboolean feed_line(KsTokeniser *tokeniser, const char *bytes, gsize size, GError **error) {
  if (tokeniser->row_size == 0)
    tokeniser->row_line = tokeniser->line;
  tokeniser->row_size += size;
  if (tokeniser->row_size > (gsize)MAXIMUM_ROW_MIB << 20)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE,
                        "%s, line %zu: the row is longer than %d MiB. Is a quote left open?",
                        tokeniser->file_name, tokeniser->row_line, MAXIMUM_ROW_MIB);
  if (csv_parse(&tokeniser->parser, bytes, size, end_cell, end_row, tokeniser) != size)
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s, line %zu: a quote is out of place. Put the whole cell in quotes, and "
                        "double any quote inside it.",
                        tokeniser->file_name, tokeniser->row_line);
  return propagate(tokeniser, error);
}

gboolean ks_tokeniser_feed(KsTokeniser *tokeniser, const char *bytes, gsize size, GError **error) {
  if (!tokeniser->line_break)
    tokeniser->line_break = !memchr(bytes, '\n', size) && memchr(bytes, '\r', size) ? '\r' : '\n';
  for (const char *end = bytes + size; bytes < end;) {
    const char *line_break = memchr(bytes, tokeniser->line_break, end - bytes);
    const char *next = line_break ? line_break + 1 : end;
    if (!feed_line(tokeniser, bytes, next - bytes, error))
      return FALSE;
    tokeniser->line += line_break != NULL;
    bytes = next;
  }
  return TRUE;
}

gboolean ks_tokeniser_finish(KsTokeniser *tokeniser, GError **error) {
  if (csv_fini(&tokeniser->parser, end_cell, end_row, tokeniser) != 0)
    return ks_data_fail(error, KS_ERROR_DATA, "%s, line %zu: a quote is never closed",
                        tokeniser->file_name, tokeniser->row_line);
  return propagate(tokeniser, error);
}
