#include "datasets/readers/workbooks/sheet-table.h"

#include "datasets/readers/text/decimal.h"
#include "datasets/readers/workbooks/merges.h"
#include "datasets/readers/workbooks/xls.h"
#include "datasets/readers/workbooks/xlsx-cells.h"
#include "datasets/table/build.h"
#include "datasets/table/builder.h"

#include <string.h>

#define SAMPLED_ROWS 100
#define SAMPLED_BYTES (8 << 20)

static const KsNoteKind merged = {"merged-cells", .alters_cells = TRUE};

typedef struct {
  const char *place;
  const KsImport *import;
  GPtrArray *sample; /* The first rows, until the layout is settled. */
  gsize sample_bytes;
  KsTextLayout *layout; /* Its lines are the sheet's rows. */
  gboolean has_title;
  KsDecimal decimal;
  GPtrArray *doubts; /* Notes on the decimal mark. */
  gsize comments;

  /* The table is made of the columns that hold something. */
  gboolean is_used[KS_SHEET_COLUMNS];
  guint position[KS_SHEET_COLUMNS], sheet_column[KS_SHEET_COLUMNS];
  guint width;
  gboolean has_grown; /* A column started below the sample, so the sheet must be read again. */
  const char *cells[KS_SHEET_COLUMNS];
  KsMergeFiller *filler; /* Merges are listed below the cells, so this is for a second reading. */
  KsTable *table;
} Reading;

static const KsSheetCell *get_cell(const KsSheetRow *row, guint index) {
  return &g_array_index(row->cells, KsSheetCell, index);
}

static void free_row(gpointer data) {
  KsSheetRow *row = data;
  g_array_unref(row->cells);
  g_string_free(row->text, TRUE);
  g_free(row);
}

static void number_columns(Reading *reading) {
  reading->width = 0;
  for (guint column = 0; column < KS_SHEET_COLUMNS; column++)
    if (reading->is_used[column]) {
      reading->sheet_column[reading->width] = column;
      reading->position[column] = reading->width++;
    }
}

static void spread_cells(Reading *reading, const KsSheetRow *row) {
  for (guint k = 0; k < reading->width; k++)
    reading->cells[k] = "";
  for (guint i = 0; i < row->cells->len; i++) {
    const KsSheetCell *cell = get_cell(row, i);
    reading->cells[reading->position[cell->column]] = row->text->str + cell->start;
  }
  for (guint k = 0; reading->filler && k < reading->width; k++)
    ks_merge_filler_fill(reading->filler, row->number, reading->sheet_column[k],
                         &reading->cells[k]);
}

/* Writes a row as one line of text, for the text reader's rules to judge. */
static void write_line(const Reading *reading, const KsSheetRow *row, GString *text) {
  /* A title may stand over any column. */
  gboolean is_lone = row->cells->len == 1 && reading->width > 2;
  guint at = 0;
  for (guint i = 0; i < row->cells->len; i++) {
    const KsSheetCell *cell = get_cell(row, i);
    for (; !is_lone && at < reading->position[cell->column]; at++)
      g_string_append_c(text, '\t');
    g_string_append_c(text, '"');
    /* A stored number loses its point, so that only text has a say on the decimal mark. */
    for (const char *letter = row->text->str + cell->start; *letter; letter++)
      if (!cell->is_number || *letter != '.')
        g_string_append_c(text, strchr("\"\t\r\n", *letter) ? '_' : *letter);
    g_string_append_c(text, '"');
  }
  for (; at + 1 < reading->width; at++)
    g_string_append_c(text, '\t');
  g_string_append_c(text, '\n');
}

/* The sample from row `first` on as text, in the columns that those rows use. */
static KsExcerpt write_sample(Reading *reading, gsize first, GString *text) {
  GPtrArray *sample = reading->sample;
  while (((const KsSheetRow *)sample->pdata[0])->number < first && sample->len > 1)
    g_ptr_array_remove_index(sample, 0);
  memset(reading->is_used, 0, sizeof reading->is_used);
  for (guint i = 0; i < sample->len; i++) {
    const KsSheetRow *row = sample->pdata[i];
    for (guint k = 0; k < row->cells->len; k++)
      reading->is_used[get_cell(row, k)->column] = TRUE;
  }
  number_columns(reading);
  g_string_truncate(text, 0);
  for (gsize i = 0, line = 1; i < sample->len; i++, line++) {
    const KsSheetRow *row = sample->pdata[i];
    for (; line < row->number; line++)
      g_string_append_c(text, '\n');
    write_line(reading, row, text);
  }
  return (KsExcerpt){reading->place, text->str, text->len, TRUE};
}

static gsize get_first_row(const KsTextLayout *layout) {
  return layout->header_line ? layout->header_line : layout->data_line;
}

static gboolean add_row(Reading *reading, KsSheetRow *row, GError **error) {
  const KsTextLayout *layout = reading->layout;
  gboolean is_header = row->number == layout->header_line;
  gboolean decimal_comma = reading->decimal == KS_DECIMAL_COMMA;
  if (row->number < layout->data_line && !is_header)
    return TRUE;
  for (guint i = 0; i < row->cells->len; i++) {
    const KsSheetCell *cell = get_cell(row, i);
    reading->has_grown |= !reading->is_used[cell->column];
    reading->is_used[cell->column] = TRUE;
    if (cell->is_number && decimal_comma)
      g_strdelimit(row->text->str + cell->start, ".", ',');
  }
  if (reading->has_grown)
    return TRUE;
  spread_cells(reading, row);
  const char *const *cells = reading->cells;
  if (!is_header && ks_text_layout_is_comment(layout, cells, reading->width)) {
    reading->comments++;
    return TRUE;
  }
  if (!reading->table)
    reading->table =
        ks_table_new(reading->place, is_header ? cells : NULL, reading->width, decimal_comma);
  if (is_header)
    return TRUE;
  return (reading->decimal || ks_decimal_check_row(reading->place, layout, cells, reading->width,
                                                   row->number, error)) &&
         ks_table_add_row(reading->table, &(KsCellRow){cells, NULL, reading->width, row->number},
                          error);
}

static gboolean settle_layout(Reading *reading, GError **error) {
  KsImport as_text = {.header = reading->import->header,
                      .separator = KS_SEPARATOR_TAB,
                      .samples_in = reading->import->samples_in};
  g_autoptr(GString) text = g_string_new(NULL);
  guint sampled = reading->sample->len;
  KsExcerpt excerpt = write_sample(reading, 1, text);
  g_autoptr(KsTextLayout) with_titles = ks_text_layout_guess(&excerpt, &as_text);
  /* Without its titles, the table may have fewer columns. */
  excerpt = write_sample(reading, get_first_row(with_titles), text);
  reading->layout = ks_text_layout_guess(&excerpt, &as_text);
  reading->has_title = reading->sample->len < sampled || reading->layout->has_title;
  reading->decimal = reading->import->decimal;
  if (!reading->decimal &&
      !ks_decimal_guess(&excerpt, reading->layout, &reading->decimal, reading->doubts, error))
    return FALSE;
  for (guint i = 0; i < reading->sample->len; i++)
    if (!add_row(reading, reading->sample->pdata[i], error))
      return FALSE;
  return TRUE;
}

static gboolean take_row(KsSheetRow *row, gpointer data, GError **error) {
  Reading *reading = data;
  if (reading->layout)
    return add_row(reading, row, error);
  KsSheetRow *copy = g_new(KsSheetRow, 1);
  *copy = (KsSheetRow){row->number, g_array_copy(row->cells),
                       g_string_new_len(row->text->str, (gssize)row->text->len)};
  g_ptr_array_add(reading->sample, copy);
  reading->sample_bytes += row->text->len;
  return (reading->sample->len < SAMPLED_ROWS && reading->sample_bytes < SAMPLED_BYTES) ||
         settle_layout(reading, error);
}

/* The table builder speaks of lines, which a sheet calls rows. */
static void reword(char **message, const char *place) {
  g_autofree char *prefix = g_strconcat(place, ", line ", NULL);
  if (!g_str_has_prefix(*message, prefix))
    return;
  g_autofree char *old = *message;
  *message = g_strconcat(place, ", row ", old + strlen(prefix), NULL);
}

static KsDataset *finish(const Reading *reading, const KsWorkbook *book, const KsSheet *sheet) {
  KsDataset *dataset = ks_table_finish(reading->table);
  g_free(dataset->name);
  dataset->name = g_path_get_basename(book->input->name);
  dataset->reading.part = g_strdup(sheet->name);
  dataset->reading.header = reading->layout->header_line ? KS_HEADER_YES : KS_HEADER_NO;
  dataset->reading.decimal = reading->decimal ? reading->decimal : KS_DECIMAL_POINT;
  for (guint i = 0; i < reading->doubts->len; i++)
    ks_notes_add_copy(dataset->notes, reading->doubts->pdata[i], NULL);
  if (reading->has_title)
    ks_notes_add(dataset->notes, "The table starts on row %zu; the text above is skipped.",
                 get_first_row(reading->layout));
  if (reading->layout->units_line)
    ks_notes_add(dataset->notes, "Row %zu is taken for units and skipped.",
                 reading->layout->units_line);
  if (reading->comments)
    ks_notes_add(dataset->notes, "%zu %s skipped.", reading->comments,
                 reading->comments == 1 ? "comment row is" : "comment rows are");
  if (reading->filler)
    ks_notes_report(dataset->notes, &merged, NULL, NULL,
                    "A merged cell gives its value to all its rows.");
  return dataset;
}

static gboolean read_rows(Reading *reading, const KsWorkbook *book, const KsSheet *sheet,
                          KsSheetFindings *findings, GError **error) {
  KsSheetReader read_cells = book->records ? ks_xls_read_rows : ks_xlsx_read_rows;
  if (!read_cells(book, sheet, reading->place, take_row, reading, findings, error) ||
      (!reading->layout && reading->sample->len > 0 && !settle_layout(reading, error)))
    return FALSE;
  if (reading->layout)
    reading->filler = ks_merge_filler_new(findings->merges, reading->layout->data_line);
  if (!reading->has_grown && !reading->filler)
    return TRUE;
  g_clear_pointer(&reading->table, ks_table_free);
  reading->has_grown = FALSE;
  reading->comments = 0;
  number_columns(reading);
  g_auto(KsSheetFindings) again = {0};
  return read_cells(book, sheet, reading->place, take_row, reading, &again, error);
}

gboolean ks_sheet_read_table(const KsWorkbook *book, const KsSheet *sheet, const KsImport *import,
                             KsSheetTable *table, GError **error) {
  *table = (KsSheetTable){0};
  if (!sheet->has_cells)
    return TRUE;
  g_autofree char *place = g_strdup_printf("%s, sheet “%s”", book->input->name, sheet->name);
  g_autoptr(GPtrArray) sample = g_ptr_array_new_with_free_func(free_row);
  g_autoptr(GPtrArray) doubts = ks_notes_new();
  g_autofree Reading *reading = g_new0(Reading, 1);
  reading->place = place;
  reading->import = import;
  reading->sample = sample;
  reading->doubts = doubts;
  g_auto(KsSheetFindings) findings = {0};
  gboolean read = read_rows(reading, book, sheet, &findings, error);
  if (read && reading->layout && reading->table)
    *table =
        (KsSheetTable){finish(reading, book, sheet), g_steal_pointer(&findings.unsaved_formula)};
  if (table->dataset && findings.formulas > 0 && findings.formulas == findings.zero_formulas)
    ks_notes_add(
        table->dataset->notes,
        "Every formula’s saved result is 0. If that is wrong, recalculate the workbook in a "
        "spreadsheet program and save it again.");
  if (!read && error && *error)
    reword(&(*error)->message, place);
  g_clear_pointer(&reading->table, ks_table_free);
  g_clear_pointer(&reading->layout, ks_text_layout_free);
  g_clear_pointer(&reading->filler, ks_merge_filler_free);
  return read;
}

void ks_sheet_table_clear(KsSheetTable *table) {
  g_clear_pointer(&table->dataset, ks_shared_unref);
  g_clear_error(&table->fault);
}
