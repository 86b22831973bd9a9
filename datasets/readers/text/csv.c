/* Delimited text, streamed from the splitter into a table. */
#include "datasets/readers/reader.h"
#include "datasets/readers/text/decimal.h"
#include "datasets/table/build.h"
#include "datasets/table/builder.h"

#include <string.h>

typedef struct {
  const char *file_name;
  const KsTextLayout *layout;
  KsDecimal decimal;
  gboolean watches_commas, keeps_blank_lines;
  gsize last_line;
  gsize comments, first_comment_line;
  KsTable *table;
} Reading;

static void start_table(Reading *reading, const char *const *names, gsize width) {
  reading->table =
      ks_table_new(reading->file_name, names, width, reading->decimal == KS_DECIMAL_COMMA);
}

static gboolean add_blank_lines(Reading *reading, gsize next_line, GError **error) {
  if (!reading->keeps_blank_lines || reading->layout->width > 1)
    return TRUE;
  while (++reading->last_line < next_line) {
    if (!reading->table && reading->layout->header_line)
      continue;
    if (!reading->table)
      start_table(reading, NULL, 1);
    if (!ks_table_add_row(reading->table,
                          &(KsCellRow){(const char *[]){""}, NULL, 1, reading->last_line}, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean take_row(const KsCellRow *row, gpointer data, GError **error) {
  Reading *reading = data;
  const KsTextLayout *layout = reading->layout;
  const char *const *cells = row->cells;
  gsize count = row->count, line = row->line;
  if (!add_blank_lines(reading, line, error))
    return FALSE;
  if (line == layout->header_line && !reading->table) {
    g_auto(GStrv) names = ks_text_layout_read_names(layout, cells, count);
    start_table(reading, (const char *const *)names, g_strv_length(names));
    return TRUE;
  }
  if (ks_text_layout_is_comment(layout, cells, count)) {
    if (reading->comments++ == 0)
      reading->first_comment_line = line;
    return TRUE;
  }
  if (line < layout->data_line)
    return TRUE;
  if (!reading->table) {
    while (count > layout->width && !*cells[count - 1])
      count--;
    start_table(reading, NULL, count);
  }
  return (!reading->watches_commas ||
          ks_decimal_check_row(reading->file_name, layout, cells, count, line, error)) &&
         ks_table_add_row(reading->table, row, error);
}

static gboolean read_rows(KsInput *input, gsize start, Reading *reading, GError **error) {
  g_autoptr(KsSplitter) splitter =
      ks_splitter_new(input->name, reading->layout->dialect, take_row, reading);
  for (; input->size > 0; start = 0)
    if (!ks_splitter_feed(splitter, input->block + start, input->size - start, error) ||
        !ks_input_advance(input, error))
      return FALSE;
  return ks_splitter_finish(splitter, error) &&
         add_blank_lines(reading, ks_splitter_count_lines(splitter) + 1, error);
}

static void note_skipped(KsDataset *dataset, const Reading *reading) {
  const KsTextLayout *layout = reading->layout;
  if (layout->has_title)
    ks_notes_add(dataset->notes, "The table starts on line %zu; the text above is skipped.",
                 layout->header_line ? layout->header_line : layout->data_line);
  if (layout->header_line && layout->header_is_short)
    ks_notes_add(dataset->notes,
                 "The header is one cell short, so the first column names the rows.");
  if (layout->units_line)
    ks_notes_add(dataset->notes, "Line %zu is taken for units and skipped.", layout->units_line);
  if (reading->comments == 1)
    ks_notes_add(dataset->notes, "Line %zu is a comment and is skipped.",
                 reading->first_comment_line);
  else if (reading->comments > 1)
    ks_notes_add(dataset->notes, "%zu comment lines are skipped, the first on line %zu.",
                 reading->comments, reading->first_comment_line);
  if (layout->stated_rows && layout->stated_rows != dataset->rows)
    ks_notes_add(dataset->notes,
                 "The first line promises %" G_GUINT64_FORMAT " rows, but there are %zu.",
                 layout->stated_rows, dataset->rows);
}

static gboolean is_text(const KsInput *input) {
  return !input->is_folder && !memchr(input->block, '\0', input->size);
}

static KsDataset *read_csv(KsInput *input, const KsImport *import, GError **error) {
  if (input->is_folder) {
    ks_data_fail(error, KS_ERROR_DATA, "%s is a folder", input->name);
    return NULL;
  }
  gsize start = ks_input_get_mark_size(input);
  KsExcerpt excerpt = {input->name, input->block + start, input->size - start,
                       input->size < KS_INPUT_BLOCK_SIZE};
  g_autoptr(KsTextLayout) layout = ks_text_layout_guess(&excerpt, import);
  Reading reading = {input->name, layout, .decimal = import->decimal,
                     .keeps_blank_lines = import->keeps_blank_lines};
  g_autoptr(GPtrArray) doubts = ks_notes_new();
  if (!reading.decimal && !ks_decimal_guess(&excerpt, layout, &reading.decimal, doubts, error))
    return NULL;
  reading.watches_commas = !reading.decimal && layout->dialect.separator != ',';
  gboolean read = read_rows(input, start, &reading, error);
  g_autoptr(KsTable) table = reading.table;
  if (!read)
    return NULL;
  if (!table) {
    ks_data_fail(error, KS_ERROR_DATA, reading.comments ? "%s has only comments" : "%s is empty",
                 input->name);
    return NULL;
  }
  KsDataset *dataset = ks_table_finish(table);
  dataset->reading.header = layout->header_line ? KS_HEADER_YES : KS_HEADER_NO;
  dataset->reading.separator = ks_text_layout_get_separator(layout);
  dataset->reading.decimal = reading.decimal ? reading.decimal : KS_DECIMAL_POINT;
  note_skipped(dataset, &reading);
  g_ptr_array_extend_and_steal(dataset->notes, g_steal_pointer(&doubts));
  /* Word vectors start with their word, even if that is a number. */
  if (layout->stated_rows)
    ((KsColumn *)dataset->columns->pdata[0])->role = KS_ROLE_NAME;
  return dataset;
}

const KsReader ks_reader_csv = {
    .name = "text",
    .title = "Delimited text",
    .choices = KS_CHOOSES_HEADER | KS_CHOOSES_SEPARATOR | KS_CHOOSES_DECIMAL | KS_CHOOSES_ENCODING,
    .reads_text = TRUE,
    .holds_table = TRUE,
    .recognises = is_text,
    .read = read_csv,
};
