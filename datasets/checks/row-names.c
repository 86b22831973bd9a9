/* Finds the columns that identify a row and do not measure it. */
#include "datasets/checks/roles.h"

#include <math.h>

/* Fewer rows show no pattern in their numbers. */
#define FEWEST_ROWS 10
#define SMALLEST_SERIAL_NUMBER 1e4
#define SAMPLED_CELLS 200
#define WORDS_IN_A_SENTENCE 5

/* Real files repeat or lack a few. */
static gboolean is_nearly_all(gsize count, gsize rows) {
  return count * 10 >= rows * 9;
}

gboolean ks_name_suggests_id(const char *name) {
  return g_regex_match_simple(
      "(?i:^(index|__index_level_0__|rowid|row[._ ]?names?|unnamed: 0(\\.\\d+)?)$|"
      "(^|[-_. ])id$|^id[-_. ])|[a-z](Id|ID)$",
      name, 0, 0);
}

gboolean ks_column_holds_prose(const KsColumn *column) {
  gsize cells = column->codes ? MIN(column->levels->len, SAMPLED_CELLS) : 0, words = 0;
  for (gsize i = 0; i < cells; i++) {
    const char *cell = column->levels->pdata[i * column->levels->len / cells];
    for (const char *at = cell; *at; at = g_utf8_next_char(at))
      words += (at == cell || g_ascii_isspace(at[-1])) && g_unichar_isalpha(g_utf8_get_char(at));
  }
  return cells > 2 && words >= cells * WORDS_IN_A_SENTENCE;
}

gboolean ks_column_holds_names(const KsDataset *dataset, const KsColumn *column) {
  return column->codes && ks_dataset_count_rows(dataset) > 2 &&
         is_nearly_all(column->levels->len, ks_dataset_count_rows(dataset));
}

gboolean ks_column_counts_rows(const KsDataset *dataset, const KsColumn *column) {
  double next = column->extent.minimum;
  for (gsize row = 0; !column->codes && row < dataset->rows; row++)
    if (!ks_dataset_skips(dataset, row) && ks_dataset_get_number(dataset, column, row) != next++)
      return FALSE;
  return column->extent.minimum == 0 || column->extent.minimum == 1;
}

static gboolean are_distinct(const KsDataset *dataset, const KsColumn *column) {
  KsTally tally;
  return ks_column_tally(dataset, column, G_MAXSIZE, &tally) &&
         is_nearly_all(tally.distinct, ks_dataset_count_rows(dataset));
}

/* Whole numbers that differ from row to row, and dwarf the other columns. */
static gboolean holds_serial_numbers(const KsDataset *dataset, const KsColumn *column) {
  double floor = SMALLEST_SERIAL_NUMBER;
  for (guint i = 0; i < dataset->columns->len; i++) {
    const KsColumn *other = dataset->columns->pdata[i];
    if (other != column && other->extent.count > 0)
      floor = fmax(floor, 10 * fmax(-other->extent.minimum, other->extent.maximum));
  }
  gsize samples = MIN(dataset->rows, SAMPLED_CELLS), dwarfing = 0;
  for (gsize i = 0; i < samples; i++)
    dwarfing += ks_dataset_get_number(dataset, column, i * dataset->rows / samples) >= floor;
  return ks_dataset_count_features(dataset) > 2 && is_nearly_all(dwarfing, samples) &&
         are_distinct(dataset, column);
}

static gboolean is_index(const KsDataset *dataset, const KsColumn *first) {
  if (!dataset->has_header)
    return dataset->rows >= FEWEST_ROWS &&
           (ks_column_counts_rows(dataset, first) || holds_serial_numbers(dataset, first));
  /* pandas and R leave the name of their index empty, and R calls it X or ...1 on reading it. */
  if (g_str_equal(first->name, "column 1"))
    return TRUE;
  gboolean renamed = g_str_equal(first->name, "X") && !ks_dataset_find_column(dataset, "Y");
  return (renamed || g_regex_match_simple("^(\\.\\.\\.1|level_0|row|no\\.?|#)$", first->name,
                                          G_REGEX_CASELESS, 0)) &&
         ks_column_counts_rows(dataset, first);
}

static KsRole judge(const KsDataset *dataset, const KsColumn *column, guint position) {
  if (column->codes)
    return ks_column_holds_names(dataset, column) && !ks_column_holds_prose(column) ? KS_ROLE_NAME
                                                                                    : column->role;
  if (position == 0 && is_index(dataset, column))
    return KS_ROLE_NAME;
  if (!dataset->has_header || !ks_name_suggests_id(column->name) || !column->extent.whole)
    return column->role;
  return are_distinct(dataset, column) ? KS_ROLE_NAME : KS_ROLE_EXTRA;
}

void ks_dataset_pick_row_names(KsDataset *dataset) {
  gboolean named = FALSE;
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = dataset->columns->pdata[i];
    KsRole role = ks_name_suggests_label(column->name) || column->role == KS_ROLE_LABEL ||
                          column->role == KS_ROLE_LISTS ||
                          (dataset->is_assay && column->role == KS_ROLE_FEATURE)
                      ? column->role
                      : judge(dataset, column, i);
    column->role = role == KS_ROLE_NAME && named ? KS_ROLE_EXTRA : role;
    named |= role == KS_ROLE_NAME;
  }
}
