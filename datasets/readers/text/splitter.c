#include "datasets/readers/text/splitter.h"

#include "datasets/readers/decoder.h"
#include "datasets/table/reporting.h"
#include "datasets/table/size-limits.h"

#include <string.h>

#define MAXIMUM_ROW_MIB 64

struct KsSplitter {
  const char *file_name;
  KsDialect dialect;
  KsRowFunc take_row;
  gpointer data;
  char line_break;
  gsize lines;
  GString *partial; /* A line whose end is yet to come. */

  /* The row at hand. */
  GString *text; /* Its cells, each ended by a NUL. */
  gsize count, line, size, cell_start;
  gboolean in_quotes, is_filled;
  guint32 starts[KS_MAXIMUM_COLUMNS]; /* In `text`, which may move until the row ends. */
  const char *cells[KS_MAXIMUM_COLUMNS];
  guint8 quoted[KS_MAXIMUM_COLUMNS];
};

gsize ks_comment_mark_size(const char *text) {
  return *text == '#' || *text == '%' ? 1 : text[0] == '/' && text[1] == '/' ? 2 : 0;
}

KsSplitter *ks_splitter_new(const char *file_name, KsDialect dialect, KsRowFunc take_row,
                            gpointer data) {
  KsSplitter *splitter = g_new0(KsSplitter, 1);
  splitter->file_name = file_name;
  splitter->dialect = dialect;
  splitter->take_row = take_row;
  splitter->data = data;
  splitter->partial = g_string_new(NULL);
  splitter->text = g_string_new(NULL);
  return splitter;
}

void ks_splitter_free(KsSplitter *splitter) {
  g_string_free(splitter->partial, TRUE);
  g_string_free(splitter->text, TRUE);
  g_free(splitter);
}

gsize ks_splitter_count_lines(const KsSplitter *splitter) {
  return splitter->lines;
}

static gboolean ends_cell(KsDialect dialect, char c) {
  return c == dialect.separator || c == '\r' || (dialect.separator == ' ' && c == '\t');
}

static const char *skip_blanks(KsDialect dialect, const char *at, const char *end) {
  while (at < end && (*at == ' ' || (*at == '\t' && dialect.separator != '\t')))
    at++;
  return at;
}

/* The first quote that is not doubled, or NULL. */
static const char *find_closing_quote(const char *at, const char *end) {
  for (; (at = memchr(at, '"', end - at)); at += 2)
    if (at + 1 == end || at[1] != '"')
      return at;
  return NULL;
}

/* Where a cell ends that closes at this quote, or NULL if more text follows. */
static const char *find_end_after_quote(KsDialect dialect, const char *quote, const char *end) {
  const char *next = dialect.separator == ' ' ? quote + 1 : skip_blanks(dialect, quote + 1, end);
  return next == end || ends_cell(dialect, *next) ? next : NULL;
}

/* The line has room in `text`, so these two write without asking. */
static void copy_quoted(GString *text, const char *at, const char *end) {
  for (; at < end; at += 1 + (*at == '"'))
    text->str[text->len++] = *at;
}

static const char *copy_plain(GString *text, KsDialect dialect, const char *at, const char *end) {
  char *out = text->str + text->len;
  while (at < end && !ends_cell(dialect, *at))
    *out++ = *at++;
  text->len = out - text->str;
  return at;
}

static void end_cell(KsSplitter *splitter, gboolean quoted) {
  GString *text = splitter->text;
  gsize start = splitter->cell_start;
  while (text->len > start && g_ascii_isspace(text->str[text->len - 1]))
    text->len--;
  while (start < text->len && g_ascii_isspace(text->str[start]))
    start++;
  splitter->is_filled |= start < text->len;
  text->str[text->len++] = '\0';
  if (splitter->count < KS_MAXIMUM_COLUMNS) {
    splitter->starts[splitter->count] = (guint32)start;
    splitter->quoted[splitter->count] = quoted;
  }
  splitter->count++;
  splitter->cell_start = text->len;
}

static gboolean end_row(KsSplitter *splitter, GError **error) {
  KsCellRow row = {splitter->cells, splitter->quoted, splitter->count, splitter->line};
  gboolean is_filled = splitter->is_filled;
  splitter->text->len = splitter->count = splitter->size = splitter->cell_start = 0;
  splitter->is_filled = FALSE;
  if (is_filled && row.count > KS_MAXIMUM_COLUMNS)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE,
                        "%s, line %zu: a table may have at most %d columns", splitter->file_name,
                        row.line, KS_MAXIMUM_COLUMNS);
  for (gsize k = 0; is_filled && k < row.count; k++)
    splitter->cells[k] = splitter->text->str + splitter->starts[k];
  return !is_filled || splitter->take_row(&row, splitter->data, error);
}

typedef struct {
  const char *at, *end; /* `end` is before the line break. */
  const char *after_break;
  gboolean may_span;
} Line;

/* Reads on from inside quotes. FALSE if text follows the closing one. */
static gboolean read_quoted(KsSplitter *splitter, Line *line, const char *closing) {
  const char *next = closing ? find_end_after_quote(splitter->dialect, closing, line->end) : NULL;
  if (closing && !next)
    return FALSE;
  copy_quoted(splitter->text, line->at + !splitter->in_quotes,
              closing ? closing : line->after_break);
  splitter->in_quotes = !closing;
  line->at = closing ? next : line->end;
  if (closing)
    end_cell(splitter, TRUE);
  return TRUE;
}

static void read_cell(KsSplitter *splitter, Line *line) {
  KsDialect dialect = splitter->dialect;
  line->at = skip_blanks(dialect, line->at, line->end);
  if (line->at < line->end && *line->at == '"') {
    const char *closing = find_closing_quote(line->at + 1, line->end);
    gboolean encloses =
        closing ? dialect.quotes_span_lines || !memchr(line->at, '\t', closing - line->at)
                : line->may_span;
    if (encloses && read_quoted(splitter, line, closing))
      return;
  }
  line->at = copy_plain(splitter->text, dialect, line->at, line->end);
  end_cell(splitter, FALSE);
}

static gboolean check_size(const KsSplitter *splitter, gsize added, GError **error) {
  return splitter->size + added <= (gsize)MAXIMUM_ROW_MIB << 20 ||
         ks_data_fail(error, KS_ERROR_TOO_LARGE,
                      "%s, line %zu: the row is longer than %d MiB. Is a quote left open?",
                      splitter->file_name,
                      splitter->in_quotes ? splitter->line : splitter->lines + 1, MAXIMUM_ROW_MIB);
}

static gboolean read_line(KsSplitter *splitter, const char *at, const char *end, GError **error) {
  KsDialect dialect = splitter->dialect;
  if (!check_size(splitter, end - at, error) ||
      !ks_text_check_utf8(splitter->file_name, ++splitter->lines, at, end - at, error))
    return FALSE;
  splitter->size += end - at;
  gsize used = splitter->text->len;
  g_string_set_size(splitter->text, used + (end - at) + 1)->len = used;
  gsize mark = !splitter->in_quotes && end - at > 2 ? ks_comment_mark_size(at) : 0;
  Line line = {at, end, end, dialect.quotes_span_lines && !(mark && at[mark] == ' ')};
  while (line.end > at && (line.end[-1] == '\n' || line.end[-1] == '\r'))
    line.end--;
  if (!splitter->in_quotes) {
    splitter->line = splitter->lines;
    read_cell(splitter, &line);
  } else if (!read_quoted(splitter, &line, find_closing_quote(at, line.end))) {
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s, line %zu: a quote is out of place. Put the whole cell in quotes, and "
                        "double any quote inside it.",
                        splitter->file_name, splitter->line);
  }
  while (line.at < line.end &&
         (dialect.separator != ' ' || skip_blanks(dialect, line.at, line.end) < line.end)) {
    if (*line.at++ == '\r' && !end_row(splitter, error))
      return FALSE;
    read_cell(splitter, &line);
  }
  return splitter->in_quotes || end_row(splitter, error);
}

static gboolean read_partial(KsSplitter *splitter, GError **error) {
  GString *partial = splitter->partial;
  gboolean read = read_line(splitter, partial->str, partial->str + partial->len, error);
  g_string_truncate(partial, 0);
  return read;
}

gboolean ks_splitter_feed(KsSplitter *splitter, const char *bytes, gsize size, GError **error) {
  if (!splitter->line_break)
    splitter->line_break = !memchr(bytes, '\n', size) && memchr(bytes, '\r', size) ? '\r' : '\n';
  const char *end = bytes + size;
  for (const char *last; (last = memchr(bytes, splitter->line_break, end - bytes));
       bytes = last + 1) {
    if (splitter->partial->len > 0)
      g_string_append_len(splitter->partial, bytes, last + 1 - bytes);
    if (splitter->partial->len > 0 ? !read_partial(splitter, error)
                                   : !read_line(splitter, bytes, last + 1, error))
      return FALSE;
  }
  g_string_append_len(splitter->partial, bytes, end - bytes);
  return check_size(splitter, splitter->partial->len, error);
}

gboolean ks_splitter_finish(KsSplitter *splitter, GError **error) {
  return (splitter->partial->len == 0 || read_partial(splitter, error)) &&
         (!splitter->in_quotes ||
          ks_data_fail(error, KS_ERROR_DATA, "%s, line %zu: a quote is never closed",
                       splitter->file_name, splitter->line));
}
