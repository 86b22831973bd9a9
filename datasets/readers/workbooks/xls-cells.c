#include "datasets/readers/workbooks/values.h"
#include "datasets/readers/workbooks/xls-records.h"
#include "datasets/readers/workbooks/xls.h"
#include "datasets/table/text.h"

#define COLUMNS 256

enum {
  FORMULA = 0x06,
  NUMBERS = 0xbd,
  RICH_TEXT = 0xd6,
  MERGES = 0xe5,
  SHARED_TEXT = 0xfd,
  NUMBER = 0x203,
  TEXT = 0x204,
  FLAG_OR_ERROR = 0x205,
  FORMULA_TEXT = 0x207,
  SHORT_NUMBER = 0x27e
};
/* What a formula's result is, if it is no number. */
enum { GIVES_TEXT, GIVES_FLAG, GIVES_ERROR };

typedef struct {
  guint32 row, column;
  gboolean is_number;
  const char *text;
} Cell;

typedef struct {
  const KsWorkbook *book;
  KsXlsRecords records;
  KsSheetFindings *findings;
  GArray *cells;
  GStringChunk *texts;
  GString *scratch;
  Cell place; /* Of the last record that had one. */
} Scan;

static void add_text(Scan *scan, const char *text, gboolean is_number) {
  Cell cell = {scan->place.row, scan->place.column, is_number, text};
  scan->records.body.ran_out |= cell.column >= COLUMNS;
  if (*text)
    g_array_append_val(scan->cells, cell);
}

static void add_number(Scan *scan, double number, guint64 style) {
  const GByteArray *styles = scan->book->styles;
  g_autofree char *value = ks_number_format(number);
  gboolean is_number = ks_xlsx_append_number(
      g_string_truncate(scan->scratch, 0), value,
      style < styles->len ? styles->data[style] : KS_SHOWN_AS_NUMBER, scan->book->counts_from_1904);
  add_text(scan, g_string_chunk_insert(scan->texts, scan->scratch->str), is_number);
}

static double to_double(guint64 bits) {
  union {
    guint64 bits;
    double number;
  } value = {bits};
  return value.number;
}

/* Thirty bits of an integer or of a double, perhaps in hundredths. */
static double read_short_number(KsBytes *body) {
  guint32 bits = (guint32)ks_bytes_read(body, 4);
  double number =
      bits & 2 ? (double)(gint32)(bits & ~3U) / 4 : to_double((guint64)(bits & ~3U) << 32);
  return bits & 1 ? number / 100 : number;
}

static void add_string(Scan *scan) {
  ks_xls_read_string(&scan->records, ks_bytes_read(&scan->records.body, 2),
                     g_string_truncate(scan->scratch, 0));
  add_text(scan, g_string_chunk_insert(scan->texts, g_strstrip(scan->scratch->str)), FALSE);
}

static void add_flag_or_error(Scan *scan, guint64 value, gboolean is_error) {
  static const char *const errors[] = {"#NULL!", "#DIV/0!", "#VALUE!", "#REF!",
                                       "#NAME?", "#NUM!",   "#N/A"};
  add_text(scan,
           is_error ? errors[MIN(value / 7, G_N_ELEMENTS(errors) - 1)]
           : value  ? "TRUE"
                    : "FALSE",
           FALSE);
}

static void add_result(Scan *scan, guint64 result, guint64 style) {
  scan->findings->formulas++;
  scan->findings->zero_formulas += result == 0;
  if (result >> 48 != 0xffff)
    add_number(scan, to_double(result), style);
  else if ((result & 0xff) == GIVES_FLAG || (result & 0xff) == GIVES_ERROR)
    add_flag_or_error(scan, result >> 16 & 0xff, (result & 0xff) == GIVES_ERROR);
}

static void read_cell(Scan *scan) {
  KsBytes *body = &scan->records.body;
  guint type = scan->records.type;
  scan->place.row = (guint32)ks_bytes_read(body, 2);
  scan->place.column = (guint32)ks_bytes_read(body, 2);
  for (; type == NUMBERS && body->left > 2 && !body->ran_out; scan->place.column++) {
    guint64 style = ks_bytes_read(body, 2);
    add_number(scan, read_short_number(body), style);
  }
  guint64 style = ks_bytes_read(body, 2);
  if (type == NUMBER || type == SHORT_NUMBER) {
    add_number(scan, type == NUMBER ? to_double(ks_bytes_read(body, 8)) : read_short_number(body),
               style);
  } else if (type == FORMULA) {
    add_result(scan, ks_bytes_read(body, 8), style);
  } else if (type == FLAG_OR_ERROR) {
    guint64 both = ks_bytes_read(body, 2);
    add_flag_or_error(scan, both & 0xff, both >> 8 != 0);
  } else if (type == SHARED_TEXT) {
    guint64 index = ks_bytes_read(body, 4);
    body->ran_out |= index >= scan->book->strings->len;
    add_text(scan, body->ran_out ? "" : scan->book->strings->pdata[index], FALSE);
  } else if (type != NUMBERS) {
    add_string(scan);
  }
}

static void read_merges(Scan *scan) {
  KsBytes *body = &scan->records.body;
  for (guint64 count = ks_bytes_read(body, 2); count > 0 && !body->ran_out; count--) {
    guint64 range = ks_bytes_read(body, 8);
    KsSheetMerge merge = {range >> 32 & 0xffff, (range & 0xffff) + 1, (range >> 16 & 0xffff) + 1};
    if (merge.column < COLUMNS && merge.last_row > merge.first_row)
      g_array_append_val(scan->findings->merges, merge);
  }
}

static gboolean read_records(Scan *scan, const char *place, GError **error) {
  KsXlsRecords *records = &scan->records;
  /* A chart on the sheet has records of its own, and numbers among them. */
  int depth = 0;
  for (gsize count = 0; !records->body.ran_out && ks_xls_next(records); count++) {
    guint type = records->type;
    depth += (type == KS_XLS_BEGIN) - (type == KS_XLS_END);
    if (!ks_progress_check_row(scan->book->input->context, "Reading", count, 0, error))
      return FALSE;
    if (depth <= 0 && count > 0)
      return TRUE;
    if (depth <= 0)
      break;
    if (depth == 1 && type == MERGES)
      read_merges(scan);
    else if (depth == 1 && type == FORMULA_TEXT)
      add_string(scan);
    else if (depth == 1 &&
             (type == FORMULA || type == NUMBERS || type == RICH_TEXT || type == SHARED_TEXT ||
              type == SHORT_NUMBER || (type >= NUMBER && type <= FLAG_OR_ERROR)))
      read_cell(scan);
  }
  return ks_data_fail(error, KS_ERROR_DATA, "%s is damaged or cut short, near row %u", place,
                      scan->place.row + 1);
}

static int compare_cells(gconstpointer first, gconstpointer second) {
  const Cell *a = first, *b = second;
  return a->row != b->row ? (int)a->row - (int)b->row : (int)a->column - (int)b->column;
}

/* Of two values for one cell, the later stands. */
static gboolean give_rows(const GArray *cells, KsSheetRowFunc take_row, gpointer data,
                          GError **error) {
  g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(KsSheetCell));
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < cells->len; i++) {
    const Cell *cell = &g_array_index(cells, Cell, i);
    gboolean is_last = i + 1 == cells->len;
    if (!is_last && compare_cells(cell, cell + 1) == 0)
      continue;
    g_array_append_val(taken, ((KsSheetCell){cell->column, cell->is_number, text->len}));
    g_string_append_len(text, cell->text, (gssize)strlen(cell->text) + 1);
    if (!is_last && cell[1].row == cell->row)
      continue;
    if (!take_row(&(KsSheetRow){cell->row + 1, taken, text}, data, error))
      return FALSE;
    g_array_set_size(taken, 0);
    g_string_truncate(text, 0);
  }
  return TRUE;
}

gboolean ks_xls_read_rows(const KsWorkbook *book, const KsSheet *sheet, const char *place,
                          KsSheetRowFunc take_row, gpointer data, KsSheetFindings *findings,
                          GError **error) {
  g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(Cell));
  g_autoptr(GStringChunk) texts = g_string_chunk_new(1 << 16);
  g_autoptr(GString) scratch = g_string_new(NULL);
  Scan scan = {
      book,
      {.rest = {g_bytes_get_data(book->records, NULL), g_bytes_get_size(book->records), FALSE}},
      findings,
      cells,
      texts,
      .scratch = scratch};
  findings->merges = g_array_new(FALSE, FALSE, sizeof(KsSheetMerge));
  ks_bytes_take(&scan.records.rest, sheet->start);
  if (!read_records(&scan, place, error))
    return FALSE;
  g_array_sort(cells, compare_cells);
  return give_rows(cells, take_row, data, error);
}
