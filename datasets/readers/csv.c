/* Delimited text, streamed from the tokeniser into a table. */
#include "datasets/build.h"
#include "datasets/readers/layout.h"
#include "datasets/readers/reader.h"
#include "datasets/readers/table.h"
#include "datasets/readers/tokeniser.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
  const char *file_name;
  KsLayout layout;
  gboolean skipped_title;
  KsTable *table;
} Reading;

static gboolean take_row(const char *const *cells, gsize count, gsize line, gpointer data,
                         GError **error) {
  Reading *reading = data;
  if (line < reading->layout.first_line) {
    reading->skipped_title = TRUE;
    return TRUE;
  }
  if (!reading->table) {
    gboolean is_header = reading->layout.has_header;
    while (is_header && !*cells[count - 1])
      count--;
    reading->table = ks_table_new(reading->file_name, is_header ? cells : NULL, count,
                                  reading->layout.decimal_comma);
    if (is_header)
      return TRUE;
  }
  return ks_table_add_row(reading->table, cells, count, line, error);
}

static gboolean read_rows(KsInput *input, gsize start, Reading *reading, GError **error) {
  g_autoptr(KsTokeniser) tokeniser =
      ks_tokeniser_new(input->name, reading->layout.separator, take_row, reading);
  for (; input->size > 0; start = 0)
    if (!ks_tokeniser_feed(tokeniser, input->block + start, input->size - start, error) ||
        !ks_input_advance(input, error))
      return FALSE;
  return ks_tokeniser_finish(tokeniser, error);
}

static KsDataset *read_csv(KsInput *input, const KsImport *options, GError **error) {
  gsize start = g_str_has_prefix(input->block, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
  Reading reading = {.file_name = input->name,
                     .layout = ks_layout_guess(input->block + start, input->size - start,
                                               input->size < KS_INPUT_BLOCK_SIZE)};
  if (options->header)
    reading.layout.has_header = options->header == KS_HEADER_YES;
  gboolean read = read_rows(input, start, &reading, error);
  g_autoptr(KsTable) table = reading.table;
  if (!read)
    return NULL;
  if (!table) {
    ks_data_fail(error, KS_ERROR_DATA, "%s is empty", input->name);
    return NULL;
  }
  KsDataset *dataset = ks_table_finish(table);
  if (reading.skipped_title)
    ks_notes_add(dataset->notes, "%s: the table starts on line %zu; the text above is skipped.",
                 input->name, reading.layout.first_line);
  if (reading.layout.decimal_comma)
    ks_notes_add(dataset->notes, "%s: commas in numbers are read as decimal marks.", input->name);
  return dataset;
}

static gboolean is_text(const KsInput *input) {
  return !input->is_folder && !memchr(input->block, '\0', input->size);
}

const KsReader ks_reader_csv = {
    .name = "text",
    .title = "Delimited text",
    .choices = KS_CHOOSES_HEADER | KS_CHOOSES_SEPARATOR | KS_CHOOSES_DECIMAL,
    .recognises = is_text,
    .read = read_csv,
};
