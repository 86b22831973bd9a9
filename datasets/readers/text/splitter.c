#include "datasets/readers/text/splitter.h"

#include <string.h>

/* The tokeniser refuses a row of this size, so there is no use in holding more. */
#define LONGEST_LINE ((gsize)64 << 20)

struct KsSplitter {
  KsTokeniser *tokeniser;
  KsDialect dialect;
  char line_break;
  gboolean in_quotes;
  GString *partial; /* A line whose end is yet to come. */
  GString *mended;
};

gsize ks_comment_mark_size(const char *text) {
  return *text == '#' || *text == '%' ? 1 : text[0] == '/' && text[1] == '/' ? 2 : 0;
}

static char strict_separator(KsDialect dialect) {
  return (char)(dialect.separator == ' ' ? '\t' : dialect.separator);
}

KsSplitter *ks_splitter_new(const char *file_name, KsDialect dialect, KsRowFunc take_row,
                            gpointer data) {
  KsSplitter *splitter = g_new(KsSplitter, 1);
  *splitter = (KsSplitter){ks_tokeniser_new(file_name, strict_separator(dialect), take_row, data),
                           dialect, .partial = g_string_new(NULL), .mended = g_string_new(NULL)};
  return splitter;
}

void ks_splitter_free(KsSplitter *splitter) {
  ks_tokeniser_free(splitter->tokeniser);
  g_string_free(splitter->partial, TRUE);
  g_string_free(splitter->mended, TRUE);
  g_free(splitter);
}

static gboolean separates(KsDialect dialect, char c) {
  return c == dialect.separator || (dialect.separator == ' ' && c == '\t');
}

static const char *skip_blanks(const char *at, const char *end, char except) {
  while (at < end && (*at == ' ' || *at == '\t') && *at != except)
    at++;
  return at;
}

static const char *find_separator(KsDialect dialect, const char *at, const char *end) {
  while (at < end && !separates(dialect, *at))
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

/* Where the cell that a quote opens at `at` ends, or NULL if the quote is an ordinary character. */
static const char *find_quoted_end(KsSplitter *splitter, const char *at, const char *end,
                                   gboolean may_span) {
  KsDialect dialect = splitter->dialect;
  const char *closing = find_closing_quote(at + 1, end);
  if (!closing) {
    splitter->in_quotes = may_span;
    return may_span ? end : NULL;
  }
  if (!dialect.quotes_span_lines && memchr(at, '\t', closing - at))
    return NULL;
  const char *next = find_separator(dialect, closing + 1, end);
  return skip_blanks(closing + 1, next, '\0') == next ? next : NULL;
}

static void append_literally(GString *text, const char *at, const char *end) {
  if (!memchr(at, '"', end - at)) {
    g_string_append_len(text, at, end - at);
    return;
  }
  g_string_append_c(text, '"');
  for (; at < end; at++) {
    if (*at == '"')
      g_string_append_c(text, '"');
    g_string_append_c(text, *at);
  }
  g_string_append_c(text, '"');
}

/* Appends the cell at `at`, or the rest of one from the line above, and returns where it ends. */
static const char *mend_cell(KsSplitter *splitter, const char *at, const char *end,
                             gboolean may_span) {
  KsDialect dialect = splitter->dialect;
  const char *next = NULL;
  if (splitter->in_quotes) {
    const char *closing = find_closing_quote(at, end);
    splitter->in_quotes = !closing;
    next = closing ? find_separator(dialect, closing, end) : end;
  } else {
    at = skip_blanks(at, end, dialect.separator == '\t' ? '\t' : '\0');
    if (at < end && *at == '"')
      next = find_quoted_end(splitter, at, end, may_span);
  }
  if (next) {
    g_string_append_len(splitter->mended, at, next - at);
    return next;
  }
  next = find_separator(dialect, at, end);
  append_literally(splitter->mended, at, next);
  return next;
}

static gboolean feed(KsSplitter *splitter, const char *bytes, gsize size, GError **error) {
  return size == 0 || ks_tokeniser_feed(splitter->tokeniser, bytes, size, error);
}

static gboolean feed_mended(KsSplitter *splitter, const char *at, const char *line_end,
                            GError **error) {
  KsDialect dialect = splitter->dialect;
  const char *end = line_end;
  while (end > at && (end[-1] == '\n' || end[-1] == '\r'))
    end--;
  gsize mark = !splitter->in_quotes && end - at > 2 ? ks_comment_mark_size(at) : 0;
  gboolean may_span = dialect.quotes_span_lines && !(mark && at[mark] == ' ');
  g_string_truncate(splitter->mended, 0);
  while ((at = mend_cell(splitter, at, end, may_span)) < end) {
    if (dialect.separator == ' ' && skip_blanks(at, end, '\0') == end)
      break;
    g_string_append_c(splitter->mended, strict_separator(dialect));
    at++;
  }
  g_string_append_len(splitter->mended, end, line_end - end);
  return feed(splitter, splitter->mended->str, splitter->mended->len, error);
}

/* Takes whole lines, of which the last may lack its break. */
static gboolean feed_lines(KsSplitter *splitter, const char *at, const char *end, GError **error) {
  while (at < end) {
    if (splitter->dialect.separator != ' ') {
      const char *line = memchr(at, '"', end - at);
      if (!line)
        return feed(splitter, at, end - at, error);
      while (line > at && line[-1] != splitter->line_break)
        line--;
      if (!feed(splitter, at, line - at, error))
        return FALSE;
      at = line;
    }
    const char *line_break = memchr(at, splitter->line_break, end - at);
    const char *next = line_break ? line_break + 1 : end;
    if (!feed_mended(splitter, at, next, error))
      return FALSE;
    at = next;
  }
  return TRUE;
}

static gboolean feed_partial(KsSplitter *splitter, GError **error) {
  GString *partial = splitter->partial;
  gboolean fed = partial->len > LONGEST_LINE
                     ? feed(splitter, partial->str, partial->len, error)
                     : feed_lines(splitter, partial->str, partial->str + partial->len, error);
  g_string_truncate(partial, 0);
  return fed;
}

gboolean ks_splitter_feed(KsSplitter *splitter, const char *bytes, gsize size, GError **error) {
  if (!splitter->line_break)
    splitter->line_break = !memchr(bytes, '\n', size) && memchr(bytes, '\r', size) ? '\r' : '\n';
  const char *end = bytes + size, *last = end;
  while (last > bytes && last[-1] != splitter->line_break)
    last--;
  if (splitter->partial->len > 0 && last > bytes) {
    const char *next = (const char *)memchr(bytes, splitter->line_break, size) + 1;
    g_string_append_len(splitter->partial, bytes, next - bytes);
    if (!feed_partial(splitter, error))
      return FALSE;
    bytes = next;
  }
  if (!feed_lines(splitter, bytes, last, error))
    return FALSE;
  g_string_append_len(splitter->partial, last, end - last);
  return splitter->partial->len <= LONGEST_LINE || feed_partial(splitter, error);
}

gboolean ks_splitter_finish(KsSplitter *splitter, GError **error) {
  return feed_partial(splitter, error) && ks_tokeniser_finish(splitter->tokeniser, error);
}
