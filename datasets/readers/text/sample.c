#include "datasets/readers/text/sample.h"

#include "datasets/table/cell.h"
#include "datasets/table/reporting.h"
#include "datasets/table/size-limits.h"

#include <string.h>

#define SAMPLED_ROWS 50

static KsCellKind classify(const char *cell) {
  KsCellKind kind = ks_cell_parse(cell, FALSE).kind;
  return kind == KS_CELL_TEXT && !g_str_has_suffix(cell, ",") ? ks_cell_parse(cell, TRUE).kind
                                                              : kind;
}

gboolean ks_cell_may_be_number(const char *cell) {
  return classify(cell) == KS_CELL_NUMBER;
}

gboolean ks_cell_may_have_number(const char *cell) {
  return ks_cell_kind_has_number(classify(cell));
}

gboolean ks_cell_must_be_text(const char *cell) {
  return classify(cell) == KS_CELL_TEXT;
}

static void free_row(gpointer data) {
  KsSampleRow *row = data;
  g_strfreev(row->cells);
  g_free(row);
}

void ks_sample_free(KsSample *sample) {
  g_ptr_array_unref(sample->rows);
  g_free(sample);
}

static gboolean keep_row(const KsCellRow *found, gpointer data, GError **error) {
  const char *const *cells = found->cells;
  gsize count = found->count;
  KsSample *sample = data;
  KsSampleRow *row = g_new(KsSampleRow, 1);
  *row = (KsSampleRow){g_new0(char *, count + 1), count, .line = found->line};
  for (gsize k = 0; k < count; k++) {
    gboolean is_number = ks_cell_may_be_number(cells[k]);
    row->cells[k] = g_strdup(cells[k]);
    row->used = *cells[k] ? k + 1 : row->used;
    row->numbers += is_number;
    row->texts += !is_number && ks_cell_must_be_text(cells[k]);
  }
  gsize mark = ks_comment_mark_size(cells[0]);
  row->is_remark = mark && (row->numbers == 0 || !cells[0][mark] || cells[0][mark] == ' ');
  g_ptr_array_add(sample->rows, row);
  sample->voters += !row->is_remark;
  return sample->voters < SAMPLED_ROWS;
}

static gsize count_agreeing(const KsSample *sample, gsize count) {
  gsize agreeing = 0;
  for (guint i = 0; i < sample->rows->len; i++) {
    const KsSampleRow *row = sample->rows->pdata[i];
    agreeing += !row->is_remark && row->count == count;
  }
  return agreeing;
}

static void measure(KsSample *sample) {
  for (guint i = 0; i < sample->rows->len; i++) {
    const KsSampleRow *row = sample->rows->pdata[i];
    gsize agreeing = row->is_remark ? 0 : count_agreeing(sample, row->count);
    if (agreeing >= MAX(sample->agreeing, 1)) {
      sample->agreeing = agreeing;
      sample->count = row->count;
    }
  }
  for (guint i = 0; i < sample->rows->len; i++) {
    const KsSampleRow *row = sample->rows->pdata[i];
    if (row->is_remark || row->count != sample->count)
      continue;
    sample->numeric_rows += row->numbers >= 2;
    sample->numbers += (double)row->numbers / (double)sample->agreeing;
    sample->texts += (double)row->texts / (double)sample->agreeing;
  }
}

static KsSample *split(const KsExcerpt *excerpt, KsDialect dialect) {
  KsSample *sample = g_new(KsSample, 1);
  *sample = (KsSample){dialect, g_ptr_array_new_with_free_func(free_row), .count = 1};
  g_autoptr(KsSplitter) splitter = ks_splitter_new("", dialect, keep_row, sample);
  g_autoptr(GError) error = NULL;
  /* Part of a very long row is better than none. */
  if (ks_splitter_feed(splitter, excerpt->text, excerpt->size, &error) &&
      (excerpt->is_whole || sample->voters == 0))
    ks_splitter_finish(splitter, &error);
  measure(sample);
  /* A first row that is too wide must be refused, not taken for one cell. */
  if (sample->voters == 0 && g_error_matches(error, KS_ERROR, KS_ERROR_TOO_LARGE)) {
    sample->count = KS_MAXIMUM_COLUMNS;
    sample->agreeing = sample->numeric_rows = 1;
  }
  return sample;
}

static gboolean has_extension(const KsExcerpt *excerpt, const char *pattern) {
  return g_regex_match_simple(pattern, excerpt->file_name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Many programs write tabs and never quote, so there a quote spans lines only if that helps. */
static KsSample *split_by(const KsExcerpt *excerpt, char separator) {
  g_autoptr(KsSample) sample =
      split(excerpt, (KsDialect){separator, separator != ' ' && separator != '\t'});
  if (separator != '\t')
    return g_steal_pointer(&sample);
  g_autoptr(KsSample) quoted = split(excerpt, (KsDialect){separator, TRUE});
  gboolean helps = sample->count == 1 && quoted->count == 1
                       ? has_extension(excerpt, "\\.csv(\\.\\w+)?$")
                       : quoted->agreeing >= sample->agreeing &&
                             quoted->voters - quoted->agreeing < sample->voters - sample->agreeing;
  return helps ? g_steal_pointer(&quoted) : g_steal_pointer(&sample);
}

/* Rows that agree count for a separator, and twice if it leaves them all numbers. */
static double score(const KsExcerpt *excerpt, const KsSample *sample) {
  gboolean is_prose =
      sample->numbers == 0 && sample->dialect.separator != '\t' &&
      (sample->agreeing * 3 < sample->voters * 2 || has_extension(excerpt, "\\.tsv(\\.\\w+)?$"));
  if (sample->count == 1 || is_prose)
    return 0;
  return (double)sample->agreeing * (1 + sample->numbers / (double)sample->count);
}

/* Spaces also stand inside cells, so they must uncover numbers that no other separator does. */
static gboolean prefers_spaces(const KsSample *spaced, const KsSample *best) {
  if (spaced->numeric_rows * 2 < MAX(spaced->agreeing, 1))
    return FALSE;
  if (best->count == 1)
    return spaced->agreeing * 2 > spaced->voters;
  return spaced->agreeing >= best->agreeing &&
         spaced->texts < best->texts + (spaced->agreeing > best->agreeing ? 0.5 : -0.5);
}

KsSample *ks_sample_take(const KsExcerpt *excerpt, char separator) {
  if (separator)
    return split_by(excerpt, separator);
  /* With no separator at all, tabs leave each line as one cell. */
  g_autoptr(KsSample) best = split_by(excerpt, '\t');
  for (const char *other = ";|, "; *other; other++) {
    KsSample *sample = split_by(excerpt, *other);
    gboolean better = *other == ' ' ? prefers_spaces(sample, best)
                                    : score(excerpt, sample) > score(excerpt, best);
    ks_sample_free(better ? best : sample);
    if (better)
      best = sample;
  }
  return g_steal_pointer(&best);
}
