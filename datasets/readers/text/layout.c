#include "datasets/readers/text/layout.h"

#include "datasets/checks/roles.h"
#include "datasets/table/cell.h"

#include <string.h>

static const char separators[] = {[KS_SEPARATOR_COMMA] = ',',
                                  [KS_SEPARATOR_SEMICOLON] = ';',
                                  [KS_SEPARATOR_TAB] = '\t',
                                  [KS_SEPARATOR_SPACE] = ' ',
                                  [KS_SEPARATOR_BAR] = '|'};

void ks_text_layout_free(KsTextLayout *layout) {
  g_free(layout->numeric);
  g_free(layout);
}

static KsSeparator name_separator(char separator) {
  const char *found = memchr(separators, separator, sizeof separators);
  return found ? (KsSeparator)(found - separators) : KS_SEPARATOR_AUTO;
}

KsSeparator ks_text_layout_get_separator(const KsTextLayout *layout) {
  return name_separator(layout->dialect.separator);
}

/* The separator that a first line such as Excel's “sep=;” states. */
static KsSeparator find_stated_separator(const char *text) {
  text += *text == '"';
  return g_ascii_strncasecmp(text, "sep=", 4) == 0 ? name_separator(text[4]) : KS_SEPARATOR_AUTO;
}

/* The commas within “a;[0.1, 0.2]” outnumber the separator, which stands before or after the list.
 */
static KsSeparator find_separator_of_lists(const KsExcerpt *excerpt) {
  g_autoptr(GRegex) list = g_regex_new(
      "(?|([\t;|])\\[[-+\\d.eE]++,[-+\\d.eE, ]++\\]|^\\[[-+\\d.eE]++,[-+\\d.eE, ]++\\]([\t;|]))",
      G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  int at = 0;
  if (!g_regex_match_full(list, excerpt->text, (gssize)excerpt->size, 0, 0, &match, NULL) ||
      !g_match_info_fetch_pos(match, 1, &at, NULL))
    return KS_SEPARATOR_AUTO;
  /* The same marks may stand in a quoted cell of a comma-separated file. */
  return memchr(excerpt->text, excerpt->text[at], strcspn(excerpt->text, "\n"))
             ? name_separator(excerpt->text[at])
             : KS_SEPARATOR_AUTO;
}

static void find_columns(KsTextLayout *layout, const KsSample *sample) {
  g_autofree int *balance = g_new0(int, sample->count);
  layout->width = 1;
  for (guint i = 0; i < sample->rows->len; i++) {
    const KsSampleRow *row = sample->rows->pdata[i];
    if (row->is_remark || row->count != sample->count)
      continue;
    layout->width = MAX(layout->width, row->used);
    for (gsize k = 0; k < row->count && (row->numbers > 0 || row->count == 1); k++)
      balance[k] +=
          ks_cell_may_have_number(row->cells[k]) ? 2 : -ks_cell_must_be_text(row->cells[k]);
  }
  layout->numeric = g_new(gboolean, sample->count);
  for (gsize k = 0; k < sample->count; k++)
    layout->numeric[k] = balance[k] > 0;
}

gboolean ks_text_layout_is_comment(const KsTextLayout *layout, const char *const *cells,
                                   gsize count) {
  gsize mark = ks_comment_mark_size(cells[0]), used = count;
  if (!mark)
    return FALSE;
  while (!*cells[used - 1])
    used--;
  if (cells[0][mark] == ' ' || count < layout->width || used > layout->width ||
      (used == 1 && layout->width > 1))
    return TRUE;
  for (gsize k = 0; k < used; k++)
    if (layout->numeric[k] && ks_cell_must_be_text(cells[k]))
      return TRUE;
  return FALSE;
}

GStrv ks_text_layout_read_names(const KsTextLayout *layout, const char *const *cells, gsize count) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  while (count > layout->width && !*cells[count - 1])
    count--;
  if (layout->header_is_short) {
    g_strv_builder_add(names, "");
    count = MIN(count, layout->width - 1);
  }
  for (gsize k = 0; k < count; k++) {
    gsize mark = k == 0 && layout->header_is_comment ? ks_comment_mark_size(cells[k]) : 0;
    const char *name = cells[k] + mark + strspn(cells[k] + mark, " ");
    if (!mark || *name || layout->dialect.separator != ' ')
      g_strv_builder_add(names, name);
  }
  return g_strv_builder_end(names);
}

static gboolean is_full(const KsTextLayout *layout, const KsSampleRow *row) {
  return row->count >= layout->width && row->used <= layout->width;
}

/* Whether it has text, and no number, above the numeric columns. */
static gboolean stands_over_numbers(const KsTextLayout *layout, const KsSampleRow *row,
                                    gsize least) {
  gsize texts = 0;
  for (gsize k = 0; k < MIN(row->count, layout->width); k++) {
    if (layout->numeric[k] && ks_cell_may_be_number(row->cells[k]))
      return FALSE;
    texts += layout->numeric[k] && ks_cell_must_be_text(row->cells[k]);
  }
  return is_full(layout, row) && texts >= least;
}

/* A spreadsheet pads its title with empty cells. */
static gboolean is_title(const KsTextLayout *layout, const KsSampleRow *row) {
  if (layout->dialect.separator == ' ')
    return row->count != layout->width && row->texts > row->numbers;
  return row->numbers == 0 && row->texts > 0 && row->used * 2 <= layout->width &&
         (row->used == 1 || row->count < layout->width);
}

/* Below any rows that are not data, a row of names across the whole table. Otherwise 0. */
static guint find_full_header(const KsTextLayout *layout, const GPtrArray *rows) {
  for (guint i = 0; i + 1 < rows->len; i++) {
    const KsSampleRow *row = rows->pdata[i];
    if (row->used == layout->width && row->texts + 1 >= row->used &&
        stands_over_numbers(layout, row, 1))
      return i;
    if (row->numbers > 0 && is_full(layout, row) && row->used * 2 > layout->width)
      break;
  }
  return 0;
}

static gboolean recurs(const GPtrArray *rows, guint i, gsize k) {
  const char *cell = ((const KsSampleRow *)rows->pdata[i])->cells[k];
  while (++i < rows->len) {
    const KsSampleRow *row = rows->pdata[i];
    if (k < row->count && g_str_equal(row->cells[k], cell))
      return TRUE;
  }
  return FALSE;
}

static gboolean is_short_header(const KsTextLayout *layout, const GPtrArray *rows, guint first) {
  const KsSampleRow *header = rows->pdata[first];
  if (layout->width < 3 || header->used + 1 != layout->width || header->count != header->used ||
      header->numbers > 0)
    return FALSE;
  for (guint i = first + 1; i < rows->len; i++) {
    const char *name = ((const KsSampleRow *)rows->pdata[i])->cells[0];
    if (recurs(rows, i, 0) || (layout->numeric[0] && name[strspn(name, "0123456789")]))
      return FALSE;
  }
  return first + 1 < rows->len;
}

/* The header that pandas gives an array: 0, 1, 2 and so on, perhaps after an empty cell. */
static gboolean counts_from_zero(const KsSampleRow *row) {
  gsize first = !*row->cells[0];
  for (gsize k = first; k < row->used; k++) {
    g_autofree char *expected = g_strdup_printf("%zu", k - first);
    if (!g_str_equal(row->cells[k], expected))
      return FALSE;
  }
  return row->used + first > 2;
}

static gboolean is_header(const KsTextLayout *layout, const GPtrArray *rows, guint first) {
  const KsSampleRow *row = rows->pdata[first];
  gboolean has_value = row->numbers > 0;
  for (gsize k = 0; k < MIN(row->count, layout->width); k++) {
    const char *cell = row->cells[k];
    if (!ks_cell_must_be_text(cell))
      continue;
    /* Among numbers, “4o” is a typing mistake and not a name. */
    gboolean is_name = layout->numeric[k]
                           ? row->numbers <= row->texts || !strpbrk(cell, "0123456789")
                           : layout->width > 1 && row->numbers > 0 && strlen(cell) > 1 &&
                                 ks_name_suggests_label(cell) && k + 1 == layout->width;
    if (is_name && !recurs(rows, first, k))
      return TRUE;
    if (layout->numeric[k] && row->numbers == 0)
      return TRUE;
    has_value |= recurs(rows, first, k);
  }
  return (!has_value && row->texts > 0) || counts_from_zero(row);
}

/* One cell of text is more likely a mistake, unless it is in brackets. */
static gboolean is_units(const KsTextLayout *layout, const KsSampleRow *row) {
  gsize marks = 0; /* A dash stands for no unit. */
  for (gsize k = 0; k < MIN(row->count, layout->width); k++)
    marks += *row->cells[k] == '(' || *row->cells[k] == '[' ||
             (layout->numeric[k] && g_str_equal(row->cells[k], "-"));
  return stands_over_numbers(layout, row, 2 - MIN(marks, 2));
}

/* fastText and word2vec start with the numbers of words and of dimensions. */
static guint64 read_count_line(const KsTextLayout *layout, const KsSampleRow *row) {
  guint64 words = 0;
  if (layout->dialect.separator == ' ' && row->count == 2 && layout->width > 2 &&
      g_ascii_string_to_unsigned(row->cells[1], 10, layout->width - 1, layout->width - 1, NULL,
                                 NULL))
    g_ascii_string_to_unsigned(row->cells[0], 10, 1, G_MAXUINT64, &words, NULL);
  return words;
}

/* Takes the comment just above `line` for the header if it has a name for each column. */
static void find_comment_header(KsTextLayout *layout, const KsSample *sample, gsize line) {
  const KsSampleRow *above = NULL;
  for (guint i = 0; i < sample->rows->len; i++) {
    const KsSampleRow *row = sample->rows->pdata[i];
    above = row->line < line ? row : above;
  }
  if (!above || !ks_comment_mark_size(above->cells[0]) || above->numbers > 0 ||
      above->used < MAX(layout->width, 2) || layout->width == 1)
    return;
  layout->header_is_comment = TRUE;
  g_auto(GStrv) names =
      ks_text_layout_read_names(layout, (const char *const *)above->cells, above->count);
  layout->header_is_comment = g_strv_length(names) == layout->width;
  layout->header_line = layout->header_is_comment ? above->line : 0;
}

static void find_start(KsTextLayout *layout, const KsSample *sample, const GPtrArray *rows,
                       const KsImport *import) {
  KsHeader header = import->header;
  layout->stated_rows = read_count_line(layout, rows->pdata[0]);
  guint first = layout->stated_rows && rows->len > 1 ? 1 : find_full_header(layout, rows);
  while (first + 1 < rows->len && is_title(layout, rows->pdata[first]) &&
         !is_short_header(layout, rows, first))
    first++;
  layout->has_title = first > (layout->stated_rows > 0);
  layout->data_line = ((const KsSampleRow *)rows->pdata[first])->line;
  layout->header_is_short = is_short_header(layout, rows, first);
  if (header == KS_HEADER_NO || (layout->stated_rows && !header))
    return;
  gboolean has_names = layout->header_is_short || is_header(layout, rows, first);
  if (!has_names)
    find_comment_header(layout, sample, layout->data_line);
  if (layout->header_line || (!has_names && !header))
    return;
  layout->header_line = layout->data_line++;
  if (import->samples_in != KS_ORDER_COLUMNS && first + 2 < rows->len &&
      is_units(layout, rows->pdata[first + 1])) {
    layout->units_line = ((const KsSampleRow *)rows->pdata[first + 1])->line;
    layout->data_line = layout->units_line + 1;
  }
}

KsTextLayout *ks_text_layout_guess(const KsExcerpt *excerpt, const KsImport *import) {
  KsSeparator stated = find_stated_separator(excerpt->text);
  g_autoptr(KsSample) sample =
      ks_sample_take(excerpt, separators[import->separator ? import->separator
                                         : stated          ? stated
                                                           : find_separator_of_lists(excerpt)]);
  KsTextLayout *layout = g_new(KsTextLayout, 1);
  *layout = (KsTextLayout){sample->dialect, .data_line = stated ? 2 : 1};
  find_columns(layout, sample);
  g_autoptr(GPtrArray) rows = g_ptr_array_new();
  for (guint i = 0; i < sample->rows->len && rows->len < 2 * sample->voters + 2; i++) {
    KsSampleRow *row = sample->rows->pdata[i];
    if (row->line >= layout->data_line &&
        !ks_text_layout_is_comment(layout, (const char *const *)row->cells, row->count))
      g_ptr_array_add(rows, row);
  }
  if (rows->len > 0)
    find_start(layout, sample, rows, import);
  return layout;
}
