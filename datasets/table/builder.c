#include "datasets/table/builder.h"

#include "datasets/checks/roles.h"
#include "datasets/table/build.h"
#include "datasets/table/monitor.h"
#include "datasets/table/offsets.h"
#include "datasets/table/text.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Text in at most one cell of this many is taken for typing mistakes. */
#define CELLS_PER_MISTAKE 20

typedef struct {
  KsColumn *column;
  gsize numbers, texts; /* How many cells of each kind. */
  gboolean keeps_doubles, holds_classes;
  KsLevels levels; /* Starts with the first cell that is text. */
  gsize first_text_line;
} Draft;

struct KsTable {
  KsDataset *dataset;
  char *file_name;
  gboolean decimal_comma, noted_encoding;
  gsize width, capacity;
  Draft *drafts;
  float *values;
};

KsTable *ks_table_new(const char *file_name, const char *const *names, gsize width,
                      gboolean decimal_comma) {
  g_autofree char *base_name = g_path_get_basename(file_name);
  KsTable *table = g_new(KsTable, 1);
  *table = (KsTable){ks_dataset_new(base_name, 0, KS_SCALE_STANDARD), g_strdup(file_name),
                     decimal_comma, .width = width, .drafts = g_new0(Draft, width)};
  table->dataset->has_header = names != NULL;
  for (gsize k = 0; k < width; k++) {
    g_autofree char *name =
        names && *names[k] ? g_strdup(names[k]) : g_strdup_printf("column %zu", k + 1);
    KsColumn *column = ks_dataset_add_column(table->dataset, name, KS_ROLE_FEATURE);
    column->matrix_column = (gssize)k;
    table->drafts[k].column = column;
    /* The likely labels and ids keep every digit. */
    table->drafts[k].keeps_doubles = k == 0 || k == width - 1 || ks_name_suggests_label(name);
  }
  return table;
}

void ks_table_free(KsTable *table) {
  for (gsize k = 0; k < table->width; k++)
    ks_levels_clear(&table->drafts[k].levels);
  ks_shared_unref(table->dataset);
  g_free(table->file_name);
  g_free(table->drafts);
  g_free(table->values);
  g_free(table);
}

static float *find_value(const KsTable *table, const KsColumn *column, gsize row) {
  return table->values + row * table->width + column->matrix_column;
}

static void start_text(KsTable *table, Draft *draft, gsize line) {
  draft->first_text_line = line;
  draft->holds_classes = ks_name_suggests_classes(draft->column->name);
  draft->column->codes = g_new(gint32, table->capacity);
  for (gsize row = 0; row < table->dataset->rows; row++)
    draft->column->codes[row] = -1;
}

/* Mending can make two names one, so the first time is noted. */
static char *mend_text(KsTable *table, const char *cell, gsize line) {
  char *text = g_utf8_make_valid(cell, -1);
  if (!table->noted_encoding && !g_str_equal(text, cell)) {
    table->noted_encoding = TRUE;
    ks_notes_add(table->dataset->notes,
                 "%s, line %zu: “%s” is not UTF-8, so letters are lost and names may merge. "
                 "Save the file as “CSV UTF-8”.",
                 table->file_name, line, text);
  }
  return text;
}

/* Numbers are kept as typed only while the column looks like text, so that a few mistakes do not
 * cost a string for every number. */
static gint32 find_code(KsTable *table, Draft *draft, const char *cell, KsCellKind kind,
                        gsize line) {
  gboolean looks_like_text = draft->holds_classes || draft->texts > draft->numbers ||
                             draft->texts * CELLS_PER_MISTAKE > table->dataset->rows;
  if (kind == KS_CELL_MISSING || (kind == KS_CELL_NUMBER && !looks_like_text))
    return -1;
  g_autofree char *text = mend_text(table, cell, line);
  return ks_levels_add(&draft->levels, text);
}

/* Gives codes to the numbers of a text column that were not kept as typed. */
static void spell_numbers(const KsTable *table, Draft *draft) {
  KsColumn *column = draft->column;
  for (gsize row = 0; row < table->dataset->rows; row++) {
    float value = *find_value(table, column, row);
    if (column->codes[row] >= 0 || isnan(value))
      continue;
    g_autofree char *text = ks_number_format(
        column->numbers ? column->numbers[row] : ks_number_restore(value, column->offset));
    column->codes[row] = ks_levels_add(&draft->levels, text);
  }
}

static gboolean add_cell(KsTable *table, Draft *draft, const char *cell, gsize line,
                         GError **error) {
  KsColumn *column = draft->column;
  gsize row = table->dataset->rows;
  double number;
  KsCellKind kind = ks_cell_parse(cell, table->decimal_comma, &number);
  if (fabs(number) > FLT_MAX && draft->texts > draft->numbers) {
    kind = KS_CELL_TEXT; /* A word such as "Infinity", or an id such as "12e345". */
    number = NAN;
  } else if (fabs(number) > FLT_MAX) {
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s, line %zu: “%s” in column “%s” is infinite or too large",
                        table->file_name, line, cell, column->name);
  }
  if (kind == KS_CELL_NUMBER && draft->numbers++ == 0)
    column->offset = number;
  if (column->offset != 0 && ks_offset_is_outgrown(column->offset, number))
    ks_offset_drop(&column->offset, find_value(table, column, 0), table->width, row);
  if (kind == KS_CELL_TEXT && draft->texts++ == 0)
    start_text(table, draft, line);

  *find_value(table, column, row) = (float)(number - column->offset);
  if (column->numbers)
    column->numbers[row] = number;
  if (column->codes)
    column->codes[row] = find_code(table, draft, cell, kind, line);
  return TRUE;
}

static gboolean grow(KsTable *table, gsize line, GError **error) {
  gsize limit = MIN(KS_MAXIMUM_ROWS, KS_MAXIMUM_CELLS / table->width);
  if (table->capacity == limit)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE,
                        "%s, line %zu: a table of %zu columns may have at most %zu rows",
                        table->file_name, line, table->width, limit);
  gsize added = MIN(limit - table->capacity, table->capacity / 2 + 64);
  if (!ks_data_check_room(table->file_name, table->capacity + added,
                          added * table->width * sizeof(float), error))
    return FALSE;
  table->capacity += added;
  float *values = g_try_renew(float, table->values, table->capacity * table->width);
  if (!values)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s, line %zu: the table does not fit in memory",
                        table->file_name, line);
  table->values = values;
  for (gsize k = 0; k < table->width; k++) {
    KsColumn *column = table->drafts[k].column;
    if (table->drafts[k].keeps_doubles)
      column->numbers = g_renew(double, column->numbers, table->capacity);
    if (column->codes)
      column->codes = g_renew(gint32, column->codes, table->capacity);
  }
  return TRUE;
}

gboolean ks_table_add_row(KsTable *table, const char *const *cells, gsize count, gsize line,
                          GError **error) {
  while (count > table->width && !*cells[count - 1])
    count--;
  if (count != table->width)
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s, line %zu: this row has %zu %s, but the %s has %zu", table->file_name,
                        line, count, count == 1 ? "cell" : "cells",
                        table->dataset->has_header ? "header" : "first row", table->width);
  if (table->dataset->rows == table->capacity && !grow(table, line, error))
    return FALSE;
  for (gsize k = 0; k < count; k++)
    if (!add_cell(table, &table->drafts[k], cells[k], line, error))
      return FALSE;
  table->dataset->rows++;
  return TRUE;
}

/* Decides whether a column with both numbers and text is text, and says where the text starts. */
static gboolean settle_mixed(const KsTable *table, const Draft *draft) {
  const KsColumn *column = draft->column;
  gboolean are_few = draft->texts <= MAX(1, table->dataset->rows / CELLS_PER_MISTAKE);
  if (draft->texts > draft->numbers || (draft->holds_classes && !are_few))
    return TRUE;
  gboolean is_text = draft->holds_classes || !are_few;
  g_autofree char *others =
      draft->texts > 1 ? g_strdup_printf(", nor are %zu more", draft->texts - 1) : g_strdup("");
  ks_notes_add(table->dataset->notes, "%s, line %zu: “%s” in column “%s” is not a number%s; %s.",
               table->file_name, draft->first_text_line,
               (const char *)draft->levels.names->pdata[0], column->name, others,
               is_text ? "the column is read as text" : "such a cell counts as missing");
  return is_text;
}

static void finish_column(KsTable *table, Draft *draft) {
  KsColumn *column = draft->column;
  if (draft->texts > 0 && settle_mixed(table, draft)) {
    spell_numbers(table, draft);
    column->role = KS_ROLE_EXTRA;
    column->levels = ks_levels_steal(&draft->levels);
    g_clear_pointer(&column->numbers, g_free);
    return;
  }
  g_clear_pointer(&column->codes, g_free);
  column->categorical = ks_name_suggests_classes(column->name);
  if (draft->numbers == 0)
    column->role = KS_ROLE_EXTRA;
  if (column->offset != 0)
    ks_offset_drop_if_needless(&column->offset, find_value(table, column, 0), table->width,
                               table->dataset->rows);
}

KsDataset *ks_table_finish(KsTable *table) {
  for (gsize k = 0; k < table->width; k++)
    finish_column(table, &table->drafts[k]);
  KsDataset *dataset = g_steal_pointer(&table->dataset);
  float *values =
      g_renew(float, g_steal_pointer(&table->values), MAX(dataset->rows * table->width, 1));
  dataset->matrix = ks_matrix_new_take(dataset->rows, table->width, values, NULL, NULL);
  ks_dataset_compact(dataset);
  return dataset;
}
