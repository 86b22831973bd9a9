#include "datasets/readers/workbooks/xlsx-cells.h"

#include "datasets/readers/workbooks/values.h"
#include "datasets/readers/workbooks/xml.h"
#include "datasets/table/size-limits.h"

#include <string.h>

#define MAXIMUM_ROW_MIB 64

typedef enum { NUMBER, SHARED_STRING, STRING, BOOLEAN, ERROR } CellType;

typedef struct {
  const KsWorkbook *book;
  const char *place;
  KsSheetRowFunc take_row;
  gpointer data;
  KsSheetRow row;
  guint next_column;
  gboolean in_data, is_phonetic;
  KsSheetFindings *findings;

  /* The cell at hand. */
  KsSheetCell cell;
  CellType type;
  KsShownAs shown_as;
  gboolean in_cell, has_formula, has_value;
} Scan;

static gboolean fail_cell(const Scan *scan, const char *cause, GError **error) {
  char letters[4] = "";
  char *first = letters + 3;
  for (guint column = scan->cell.column + 1; column > 0; column = (column - 1) / 26)
    *--first = (char)('A' + (column - 1) % 26);
  return ks_data_fail(error, KS_ERROR_DATA, "%s, cell %s%zu: %s", scan->place, first,
                      scan->row.number, cause);
}

static void start_row(Scan *scan, const char **attributes) {
  gsize number = g_ascii_strtoull(ks_xml_find_attribute(attributes, "r"), NULL, 10);
  gboolean is_sound = number > scan->row.number && number <= KS_MAXIMUM_ROWS;
  scan->row.number = is_sound ? number : scan->row.number + 1;
  scan->next_column = 0;
}

static CellType parse_type(const char *type) {
  if (!*type || g_str_equal(type, "n"))
    return NUMBER;
  if (g_str_equal(type, "s"))
    return SHARED_STRING;
  return g_str_equal(type, "b") ? BOOLEAN : g_str_equal(type, "e") ? ERROR : STRING;
}

/* Reads the letters of a place such as B7 as a column from 1, and moves past them. */
static guint read_column(const char **place) {
  guint count = 0;
  for (; g_ascii_isalpha(**place) && count <= KS_SHEET_COLUMNS; ++*place)
    count = count * 26 + (guint)(g_ascii_toupper(**place) - 'A' + 1);
  return count;
}

static void add_merge(Scan *scan, const char *range) {
  KsSheetMerge merge = {.column = read_column(&range) - 1};
  merge.first_row = g_ascii_strtoull(range, NULL, 10);
  range += strcspn(range, ":");
  range += *range == ':';
  read_column(&range);
  merge.last_row = g_ascii_strtoull(range, NULL, 10);
  if (merge.column < KS_SHEET_COLUMNS && merge.last_row > merge.first_row &&
      scan->findings->merges->len < KS_MAXIMUM_ROWS)
    g_array_append_val(scan->findings->merges, merge);
}

static gboolean start_cell(Scan *scan, const char **attributes, GError **error) {
  const char *place = ks_xml_find_attribute(attributes, "r");
  guint count = read_column(&place), column = count > 0 ? count - 1 : scan->next_column;
  if (column >= KS_SHEET_COLUMNS)
    return ks_data_fail(error, KS_ERROR_DATA, "%s, row %zu: a cell lies past the last column, XFD",
                        scan->place, scan->row.number);
  scan->cell = (KsSheetCell){column, FALSE, scan->row.text->len};
  if (column < scan->next_column)
    return fail_cell(scan, "it is out of order, so the file is damaged", error);
  scan->next_column = column + 1;
  scan->type = parse_type(ks_xml_find_attribute(attributes, "t"));
  const char *style_text = ks_xml_find_attribute(attributes, "s");
  guint64 style = *style_text ? g_ascii_strtoull(style_text, NULL, 10) : 0;
  const GByteArray *styles = scan->book->styles;
  scan->shown_as = style < styles->len ? styles->data[style] : KS_SHOWN_AS_NUMBER;
  scan->in_cell = TRUE;
  scan->has_formula = scan->has_value = FALSE;
  return TRUE;
}

static gboolean add_value(Scan *scan, const char *value, GError **error) {
  GString *text = scan->row.text;
  const GPtrArray *strings = scan->book->strings;
  /* Only a string can be empty. */
  scan->has_value = *value || scan->type == STRING;
  if (!*value)
    return TRUE;
  if (scan->type == NUMBER) {
    scan->cell.is_number =
        ks_xlsx_append_number(text, value, scan->shown_as, scan->book->counts_from_1904);
  } else if (scan->type == SHARED_STRING) {
    char *end = NULL;
    guint64 index = g_ascii_strtoull(value, &end, 10);
    if (end == value || index >= strings->len)
      return fail_cell(scan, "its text is missing, so the file is damaged", error);
    g_string_append(text, strings->pdata[index]);
  } else if (scan->type == BOOLEAN) {
    g_string_append(text, strpbrk(value, "1tT") ? "TRUE" : "FALSE");
  } else {
    ks_xlsx_append_text(text, scan->type == ERROR && !strpbrk(value, "!?") ? "#N/A" : value);
  }
  return TRUE;
}

static gboolean end_cell(Scan *scan) {
  scan->in_cell = FALSE;
  KsSheetFindings *findings = scan->findings;
  if (scan->has_formula && !scan->has_value && !findings->unsaved_formula)
    fail_cell(scan,
              "the formula has no saved result. Open the workbook in a spreadsheet program "
              "and save it again.",
              &findings->unsaved_formula);
  /* It stands in for the result, so that the sheet can be weighed against the others. */
  if (scan->has_formula && !scan->has_value)
    g_string_append_c(scan->row.text, '0');
  GString *text = scan->row.text;
  const char *cell = g_strstrip(text->str + scan->cell.start);
  findings->formulas += scan->has_formula;
  findings->zero_formulas += scan->has_formula && g_str_equal(cell, "0");
  g_string_truncate(text, scan->cell.start + strlen(cell));
  if (*cell) {
    g_string_append_c(text, '\0');
    g_array_append_val(scan->row.cells, scan->cell);
  }
  return TRUE;
}

static gboolean end_row(Scan *scan, GError **error) {
  gboolean taken = scan->row.cells->len == 0 || scan->take_row(&scan->row, scan->data, error);
  g_array_set_size(scan->row.cells, 0);
  g_string_truncate(scan->row.text, 0);
  return taken;
}

static gboolean on_start(const char *name, const char **attributes, gpointer data, GError **error) {
  Scan *scan = data;
  if (!scan->in_data && g_str_equal(name, "mergeCell"))
    add_merge(scan, ks_xml_find_attribute(attributes, "ref"));
  else if (!scan->in_data)
    scan->in_data = g_str_equal(name, "sheetData");
  else if (scan->in_cell)
    scan->is_phonetic |= g_str_equal(name, "rPh");
  else if (g_str_equal(name, "c"))
    return start_cell(scan, attributes, error);
  else if (g_str_equal(name, "row"))
    start_row(scan, attributes);
  return TRUE;
}

static gboolean end_in_cell(Scan *scan, const char *name, const char *text, GError **error) {
  if (g_str_equal(name, "v"))
    return add_value(scan, text, error);
  if (g_str_equal(name, "c"))
    return end_cell(scan);
  if (g_str_equal(name, "f")) {
    scan->has_formula = TRUE;
  } else if (g_str_equal(name, "rPh")) {
    scan->is_phonetic = FALSE;
  } else if (g_str_equal(name, "t") && !scan->is_phonetic) {
    scan->has_value = TRUE;
    ks_xlsx_append_text(scan->row.text, text);
  }
  return TRUE;
}

static gboolean on_end(const char *name, const char *text, gpointer data, GError **error) {
  Scan *scan = data;
  if (scan->row.text->len > (gsize)MAXIMUM_ROW_MIB << 20)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s, row %zu: a row may hold at most %d MiB",
                        scan->place, scan->row.number, MAXIMUM_ROW_MIB);
  if (scan->in_cell)
    return end_in_cell(scan, name, text, error);
  if (g_str_equal(name, "row"))
    return end_row(scan, error);
  scan->in_data &= !g_str_equal(name, "sheetData");
  return TRUE;
}

gboolean ks_xlsx_read_rows(const KsWorkbook *book, const KsSheet *sheet, const char *place,
                           KsSheetRowFunc take_row, gpointer data, KsSheetFindings *findings,
                           GError **error) {
  static const KsXmlHandlers handlers = {on_start, on_end};
  g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(KsSheetCell));
  g_autoptr(GString) text = g_string_new(NULL);
  Scan scan = {book, place, take_row, data, .row = {0, cells, text}, .findings = findings};
  findings->merges = g_array_new(FALSE, FALSE, sizeof(KsSheetMerge));
  return ks_xml_read_member(book->input, sheet->path, &handlers, &scan, error);
}
