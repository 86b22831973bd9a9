/* Excel workbooks: tells them from other spreadsheets, and picks the sheet. */
#include "datasets/readers/reader.h"
#include "datasets/readers/workbooks/sheet-table.h"
#include "datasets/readers/workbooks/xls.h"
#include "datasets/readers/workbooks/xlsx-book.h"
#include "datasets/table/build.h"
#include "datasets/table/text.h"

#include <string.h>

#define ZIP_FIRST_NAME_OFFSET 30
#define SHEETS_NAMED 12
#define MOST_SUMMARY_ROWS 20

static gboolean first_member_starts(const KsInput *input, const char *prefix) {
  return ks_input_is_zip(input) && input->size > ZIP_FIRST_NAME_OFFSET &&
         g_str_has_prefix(input->block + ZIP_FIRST_NAME_OFFSET, prefix);
}

static gboolean is_open_document(const KsInput *input) {
  return first_member_starts(input, "mimetypeapplication/vnd.oasis.opendocument.spreadsheet");
}

/* The container of Office 97, which encrypted workbooks still use. */
static gboolean is_compound_file(const KsInput *input) {
  return g_str_has_prefix(input->block, "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1");
}

static gboolean is_spreadsheet(const KsInput *input) {
  static const char *const members[] = {"[Content_Types].xml", "_rels/", "docProps/", "xl/",
                                        "customXml/"};
  for (gsize i = 0; i < G_N_ELEMENTS(members); i++)
    if (first_member_starts(input, members[i]))
      return TRUE;
  return is_open_document(input);
}

static KsWorkbook *open_workbook(KsInput *input, GError **error) {
  if (is_compound_file(input))
    return ks_xls_open(input, error);
  if (is_open_document(input))
    ks_data_fail(error, KS_ERROR_DATA,
                 "%s is an OpenDocument spreadsheet (.ods): save it as .xlsx or “CSV UTF-8”",
                 input->name);
  else if (!ks_input_is_zip(input))
    ks_data_fail(error, KS_ERROR_DATA, "%s is not an Excel workbook", input->name);
  else
    return ks_xlsx_open(input, error);
  return NULL;
}

static GStrv list_sheets(KsInput *input, GError **error) {
  g_autoptr(KsWorkbook) book = open_workbook(input, error);
  if (!book)
    return NULL;
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (guint i = 0; i < book->sheets->len; i++) {
    const KsSheet *sheet = book->sheets->pdata[i];
    if (sheet->has_cells)
      g_strv_builder_add(names, sheet->name);
  }
  return g_strv_builder_end(names);
}

/* The sheets for a message, but for `except`, which may be NULL. */
static char *describe_sheets(const KsWorkbook *book, const KsSheet *except) {
  GString *text = g_string_new(NULL);
  guint count = 0;
  for (guint i = 0; i < book->sheets->len; i++) {
    const KsSheet *sheet = book->sheets->pdata[i];
    if (sheet != except && count++ < SHEETS_NAMED)
      g_string_append_printf(text, "%s“%s”%s", text->len ? ", " : "", sheet->name,
                             sheet->hidden      ? " (hidden)"
                             : sheet->has_cells ? ""
                                                : " (no cells)");
  }
  if (count > SHEETS_NAMED)
    g_string_append_printf(text, " and %u more", count - SHEETS_NAMED);
  return g_string_free(text, FALSE);
}

/* A name wins over a number, since sheets are often called "2024". */
static const KsSheet *find_sheet(const KsWorkbook *book, const char *wanted) {
  for (guint i = 0; i < book->sheets->len; i++) {
    const KsSheet *sheet = book->sheets->pdata[i];
    if (ks_text_equal_any_case(sheet->name, wanted))
      return sheet;
  }
  guint64 number = 0;
  return g_ascii_string_to_unsigned(wanted, 10, 1, book->sheets->len, &number, NULL)
             ? book->sheets->pdata[number - 1]
             : NULL;
}

static KsDataset *take_table(KsSheetTable *table, GError **error) {
  if (!table->fault)
    return g_steal_pointer(&table->dataset);
  g_propagate_error(error, g_steal_pointer(&table->fault));
  return NULL;
}

static KsDataset *read_named_sheet(const KsWorkbook *book, const KsImport *import, GError **error) {
  const KsSheet *sheet = find_sheet(book, import->sheet);
  g_auto(KsSheetTable) table = {0};
  if (sheet && (!ks_sheet_read_table(book, sheet, import, &table, error) || table.dataset))
    return take_table(&table, error);
  g_autofree char *sheets = describe_sheets(book, NULL);
  if (sheet)
    ks_data_fail(error, KS_ERROR_DATA, "%s, sheet “%s” is empty. The sheets are %s.",
                 book->input->name, sheet->name, sheets);
  else
    ks_data_fail(error, KS_ERROR_DATA, "%s has no sheet “%s”. Choose one (--sheet) of %s.",
                 book->input->name, import->sheet, sheets);
  return NULL;
}

typedef enum { EMPTY, SCRAPS, PROSE, TEXT_TABLE, NUMBER_LIST, SUMMARY, NUMBER_TABLE } Contents;

static gsize count_numeric_columns(const KsDataset *dataset) {
  gsize count = 0;
  for (guint i = 0; i < dataset->columns->len; i++) {
    gsize kinds[KS_CELL_KINDS];
    ks_cells_count_kinds(((KsColumn *)dataset->columns->pdata[i])->cells, NULL, kinds);
    count +=
        kinds[KS_CELL_NUMBER] + kinds[KS_CELL_AMOUNT] > MAX(kinds[KS_CELL_TEXT], dataset->rows / 2);
  }
  return count;
}

static Contents judge(const KsDataset *dataset) {
  if (!dataset)
    return EMPTY;
  if (dataset->rows < 2)
    return SCRAPS;
  gsize numeric = count_numeric_columns(dataset), width = dataset->columns->len;
  if (numeric == 0)
    return width > 1 ? TEXT_TABLE : PROSE;
  /* A cover often lists a few figures by name. */
  gboolean is_summary = numeric == 1 && width == 2 && dataset->rows <= MOST_SUMMARY_ROWS;
  return width == 1 ? NUMBER_LIST : is_summary ? SUMMARY : NUMBER_TABLE;
}

/* Passes over covers and notes, unless there is nothing better. */
static KsDataset *read_first_table(const KsWorkbook *book, const KsImport *import, GError **error) {
  static const KsNoteKind other_sheets = {"sheet", NULL, "sheet", "read another sheet", FALSE};
  g_auto(KsSheetTable) best = {0};
  const KsSheet *picked = NULL;
  Contents rank = EMPTY;
  for (guint i = 0; i < book->sheets->len && rank < NUMBER_TABLE; i++) {
    const KsSheet *sheet = book->sheets->pdata[i];
    g_auto(KsSheetTable) table = {0};
    if (!sheet->hidden && !ks_sheet_read_table(book, sheet, import, &table, error))
      return NULL;
    Contents contents = judge(table.dataset);
    if (contents > rank) {
      KsSheetTable worse = best;
      best = table;
      table = worse;
      picked = sheet;
      rank = contents;
    }
  }
  g_autofree char *others = describe_sheets(book, picked);
  if (!best.dataset || !picked)
    ks_data_fail(error, KS_ERROR_DATA, "%s: every visible sheet is empty. The sheets are %s.",
                 book->input->name, others);
  else if (*others)
    ks_notes_report(best.dataset->notes, &other_sheets, picked->name, NULL,
                    "Sheet “%s” is read. There is also %s.", picked->name, others);
  return take_table(&best, error);
}

static KsDataset *read_workbook(KsInput *input, const KsImport *import, GError **error) {
  g_autoptr(KsWorkbook) book = open_workbook(input, error);
  if (!book || (!book->records && !ks_xlsx_read_shared(book, error)))
    return NULL;
  return import->sheet ? read_named_sheet(book, import, error)
                       : read_first_table(book, import, error);
}

const KsReader ks_reader_xlsx = {
    .name = "xlsx",
    .title = "Excel workbook",
    .choices = KS_CHOOSES_HEADER | KS_CHOOSES_DECIMAL | KS_CHOOSES_SHEET,
    .holds_table = TRUE,
    .recognises = is_spreadsheet,
    .read = read_workbook,
    .list_parts = list_sheets,
};

const KsReader ks_reader_xls = {
    .name = "xls",
    .title = "Excel 97–2003 workbook",
    .choices = KS_CHOOSES_HEADER | KS_CHOOSES_DECIMAL | KS_CHOOSES_SHEET,
    .holds_table = TRUE,
    .recognises = is_compound_file,
    .read = read_workbook,
    .list_parts = list_sheets,
};
