#include "datasets/options/row-ranges.h"

#include <string.h>

/* 0 if there is no row number here. */
static gsize read_row(const char **cursor) {
  const char *start = *cursor + strspn(*cursor, " ");
  if (!g_ascii_isdigit(*start))
    return 0;
  char *end;
  guint64 row = g_ascii_strtoull(start, &end, 10);
  *cursor = end + strspn(end, " ");
  return row <= G_MAXUINT32 ? row : 0;
}

/* Sets `ends` at each range's first row to the furthest that such a range reaches. */
static gsize read_ranges(const char *text, guint32 *ends, gsize rows) {
  gsize highest = 0;
  for (;; text++) {
    gsize first = read_row(&text), last = first;
    if (*text == '-') {
      text++;
      last = read_row(&text);
    }
    if (first == 0 || last < first)
      return 0;
    if (first <= rows)
      ends[first - 1] = MAX(ends[first - 1], (guint32)last);
    highest = MAX(highest, last);
    if (*text != ',')
      return *text ? 0 : highest;
  }
}

/* Rows are marked in one pass at the end, so ranges that overlap cost no more than others. */
gsize ks_row_ranges_parse(const char *text, guint8 *flags, gsize rows) {
  g_autofree guint32 *ends = g_new0(guint32, rows);
  gsize highest = read_ranges(text, ends, rows);
  for (gsize row = 0, end = 0; row < MIN(rows, highest); row++) {
    end = MAX(end, ends[row]);
    if (row < end)
      flags[row] = 1;
  }
  return highest;
}

static void append_row(GString *text, char before, gsize row) {
  char digits[24];
  if (text->len > 0)
    g_string_append_c(text, before);
  g_string_append_len(text, digits, g_snprintf(digits, sizeof digits, "%zu", row + 1));
}

char *ks_row_ranges_format(const guint8 *flags, gsize rows) {
  GString *text = g_string_new(NULL);
  for (gsize row = 0; row < rows; row++)
    if (flags[row] && (row == 0 || !flags[row - 1]))
      append_row(text, ',', row);
    else if (flags[row] && (row + 1 == rows || !flags[row + 1]))
      append_row(text, '-', row);
  return g_string_free(text, FALSE);
}
