#include "datasets/readers/layout.h"

#include "datasets/readers/table.h"
#include "datasets/readers/tokeniser.h"

#define SAMPLED_ROWS 50

typedef struct {
  GStrv cells;
  gsize count, filled, line;
} Row;

typedef struct {
  char separator;
  Row rows[SAMPLED_ROWS];
  gsize count;
  gsize width, agreeing; /* The commonest number of cells, and how many rows have it. */
} Sample;

static void clear_sample(Sample *sample) {
  for (gsize i = 0; i < sample->count; i++)
    g_strfreev(sample->rows[i].cells);
}

static gboolean keep_row(const char *const *cells, gsize count, gsize line, gpointer data,
                         GError **error) {
  Sample *sample = data;
  Row *row = &sample->rows[sample->count++];
  *row = (Row){g_new0(char *, count + 1), count, 0, line};
  for (gsize k = 0; k < count; k++) {
    row->cells[k] = g_strdup(cells[k]);
    row->filled += *cells[k] != '\0';
  }
  return sample->count < SAMPLED_ROWS;
}

static Sample take_sample(const char *text, gsize size, gboolean is_whole, char separator) {
  Sample sample = {.separator = separator};
  g_autoptr(KsTokeniser) tokeniser = ks_tokeniser_new("", separator, keep_row, &sample);
  if (ks_tokeniser_feed(tokeniser, text, size, NULL) && is_whole)
    ks_tokeniser_finish(tokeniser, NULL);
  for (gsize i = 0; i < sample.count; i++) {
    gsize agreeing = 0;
    for (gsize j = 0; j < sample.count; j++)
      agreeing += sample.rows[j].count == sample.rows[i].count;
    if (agreeing >= sample.agreeing) {
      sample.agreeing = agreeing;
      sample.width = sample.rows[i].count;
    }
  }
  return sample;
}

static gsize score_sample(const Sample *sample) {
  return sample->width > 1 ? sample->agreeing : 0;
}

static gboolean is_number(const char *cell, gboolean decimal_comma) {
  double number;
  return ks_cell_parse(cell, decimal_comma, &number) == KS_CELL_NUMBER;
}

static gboolean is_text(const char *cell, gboolean decimal_comma) {
  double number;
  return ks_cell_parse(cell, decimal_comma, &number) == KS_CELL_TEXT;
}

/* Whether more cells read as numbers with a comma than with a point. */
static gboolean has_decimal_commas(const Sample *sample) {
  gssize balance = 0;
  for (gsize i = 0; i < sample->count; i++)
    for (GStrv cell = sample->rows[i].cells; *cell; cell++)
      balance += is_number(*cell, TRUE) - is_number(*cell, FALSE);
  return balance > 0;
}

/* "1,234" alone could be either of two numbers, but a semicolon file means the decimal. */
static gboolean could_be_thousands(const Sample *sample) {
  g_autoptr(GRegex) grouped = g_regex_new("^[-+]?[1-9][0-9]{0,2},[0-9]{3}$", 0, 0, NULL);
  for (gsize i = 0; i < sample->count; i++)
    for (GStrv cell = sample->rows[i].cells; *cell; cell++)
      if (is_number(*cell, TRUE) && !is_number(*cell, FALSE) &&
          !g_regex_match(grouped, *cell, 0, NULL))
        return FALSE;
  return sample->separator != ';';
}

static gboolean is_title(const Sample *sample, const Row *row, gboolean decimal_comma) {
  if (row->cells[0][0] == '#' && row->count != sample->width)
    return TRUE;
  if (!is_text(row->cells[0], decimal_comma))
    return FALSE;
  /* A spreadsheet pads its title with empty cells. */
  return row->count * 2 <= sample->width || (row->filled == 1 && sample->width > 1);
}

/* The header that pandas gives an array: 0, 1, 2 and so on, perhaps after an empty cell. */
static gboolean counts_from_zero(const Row *row) {
  gsize first = !*row->cells[0];
  for (gsize k = first; k < row->count; k++) {
    g_autofree char *expected = g_strdup_printf("%zu", k - first);
    if (!g_str_equal(row->cells[k], expected))
      return FALSE;
  }
  return row->count + first > 2;
}

static gboolean is_header(const Sample *sample, gsize first, gboolean decimal_comma) {
  const Row *row = &sample->rows[first];
  gboolean has_number = FALSE;
  for (gsize k = 0; k < row->count; k++) {
    has_number |= is_number(row->cells[k], decimal_comma);
    if (!is_text(row->cells[k], decimal_comma))
      continue;
    /* Text is a name if it stands over numbers, or never comes again among values that do. */
    g_autoptr(GHashTable) below = g_hash_table_new(g_str_hash, g_str_equal);
    gsize rows = 0, numbers = 0;
    for (gsize i = first + 1; i < sample->count; i++)
      if (k < sample->rows[i].count) {
        rows++;
        numbers += is_number(sample->rows[i].cells[k], decimal_comma);
        g_hash_table_add(below, sample->rows[i].cells[k]);
      }
    if (numbers * 2 > rows ||
        (g_hash_table_size(below) * 4 <= rows && !g_hash_table_contains(below, row->cells[k])))
      return TRUE;
  }
  return !has_number || counts_from_zero(row);
}

KsLayout ks_layout_guess(const char *text, gsize size, gboolean is_whole) {
  Sample best = take_sample(text, size, is_whole, ',');
  for (const char *separator = "|;\t"; *separator; separator++) {
    Sample sample = take_sample(text, size, is_whole, *separator);
    /* On a tie the commas are decimal marks, or part of the text. */
    gboolean better = score_sample(&sample) >= MAX(score_sample(&best), 1);
    clear_sample(better ? &best : &sample);
    if (better)
      best = sample;
  }
  KsLayout layout = {best.separator, has_decimal_commas(&best) && !could_be_thousands(&best), 1,
                     TRUE};
  gsize first = 0;
  while (first + 1 < best.count && is_title(&best, &best.rows[first], layout.decimal_comma))
    first++;
  if (first < best.count) {
    layout.first_line = best.rows[first].line;
    layout.has_header = is_header(&best, first, layout.decimal_comma);
  }
  clear_sample(&best);
  return layout;
}
