#include "datasets/readers/local-file.h"
#include "datasets/readers/workbooks/compound-file.h"
#include "datasets/readers/workbooks/values.h"
#include "datasets/readers/workbooks/xls-records.h"
#include "datasets/readers/workbooks/xls.h"

#define EXCEL_97 0x600
#define FORMATS 65536
#define ENCRYPTED "%s is encrypted: save a copy without the password"
#define TOO_OLD "%s is from Excel 95 or earlier: save it as .xlsx or “CSV UTF-8”"

enum {
  DATE_MODE = 0x22,
  PASSWORD = 0x2f,
  SHEET = 0x85,
  STYLE = 0xe0,
  STRINGS = 0xfc,
  FORMAT = 0x41e
};

static void read_sheet(KsWorkbook *book, KsXlsRecords *records) {
  KsSheet *sheet = g_new0(KsSheet, 1);
  GString *name = g_string_new(NULL);
  sheet->start = ks_bytes_read(&records->body, 4);
  sheet->hidden = (ks_bytes_read(&records->body, 1) & 3) != 0;
  sheet->has_cells = ks_bytes_read(&records->body, 1) == 0;
  ks_xls_read_string(records, ks_bytes_read(&records->body, 1), name);
  sheet->name = g_string_free(name, FALSE);
  g_ptr_array_add(book->sheets, sheet);
}

static void read_strings(KsWorkbook *book, KsXlsRecords *records) {
  g_autoptr(GString) text = g_string_new(NULL);
  ks_bytes_take(&records->body, 8);
  while (!records->body.ran_out && (records->body.left > 0 || ks_xls_continue(records))) {
    ks_xls_read_string(records, ks_bytes_read(&records->body, 2), g_string_truncate(text, 0));
    g_ptr_array_add(book->strings,
                    g_string_chunk_insert(book->string_store, g_strstrip(text->str)));
  }
}

/* `shown` holds the KsShownAs of each number format. */
static void read_record(KsWorkbook *book, KsXlsRecords *records, guint8 *shown) {
  KsBytes *body = &records->body;
  if (records->type == DATE_MODE) {
    book->counts_from_1904 = ks_bytes_read(body, 2) != 0;
  } else if (records->type == SHEET) {
    read_sheet(book, records);
  } else if (records->type == STRINGS) {
    read_strings(book, records);
  } else if (records->type == STYLE) {
    ks_bytes_take(body, 2);
    g_byte_array_append(book->styles, &shown[ks_bytes_read(body, 2)], 1);
  } else if (records->type == FORMAT) {
    g_autoptr(GString) code = g_string_new(NULL);
    guint64 id = ks_bytes_read(body, 2);
    ks_xls_read_string(records, ks_bytes_read(body, 2), code);
    shown[id] = ks_xlsx_classify_code(code->str);
  }
}

static gboolean read_globals(KsWorkbook *book, GError **error) {
  const char *name = book->input->name;
  KsXlsRecords records = {
      .rest = {g_bytes_get_data(book->records, NULL), g_bytes_get_size(book->records), FALSE}};
  if (ks_xls_next(&records) && records.type == KS_XLS_BEGIN &&
      ks_bytes_read(&records.body, 2) != EXCEL_97)
    return ks_data_fail(error, KS_ERROR_DATA, TOO_OLD, name);
  g_autofree guint8 *shown = g_new(guint8, FORMATS);
  for (guint id = 0; id < FORMATS; id++)
    shown[id] = ks_xlsx_classify_built_in(id);
  while (!records.body.ran_out && ks_xls_next(&records) && records.type != KS_XLS_END) {
    if (records.type == PASSWORD)
      return ks_data_fail(error, KS_ERROR_DATA, ENCRYPTED, name);
    if (book->sheets->len > KS_MAXIMUM_SHEETS)
      return ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s has more than the limit of %d sheets",
                          name, KS_MAXIMUM_SHEETS);
    read_record(book, &records, shown);
  }
  return (!records.body.ran_out && book->sheets->len > 0) ||
         ks_data_fail(error, KS_ERROR_DATA,
                      "%s is damaged: its sheets or its text cannot be listed", name);
}

static void refuse(const KsInput *input, KsBytes file, GError **error) {
  gboolean is_damaged = FALSE;
  g_autoptr(GBytes) package = ks_compound_file_read(file, "EncryptedPackage", &is_damaged);
  g_autoptr(GBytes) old = ks_compound_file_read(file, "Book", &is_damaged);
  if (package)
    ks_data_fail(error, KS_ERROR_DATA, ENCRYPTED, input->name);
  else if (old)
    ks_data_fail(error, KS_ERROR_DATA, TOO_OLD, input->name);
  else
    ks_data_fail(error, KS_ERROR_DATA, "%s is an Office document with no sheets, or is damaged",
                 input->name);
}

KsWorkbook *ks_xls_open(KsInput *input, GError **error) {
  g_autoptr(GBytes) bytes = ks_input_map(input, error);
  if (!bytes || !ks_data_check_room(input->name, 0, 3 * g_bytes_get_size(bytes), error))
    return NULL;
  KsBytes file = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), FALSE};
  g_autoptr(KsWorkbook) book = ks_workbook_new(input);
  gboolean is_damaged = FALSE;
  book->records = ks_compound_file_read(file, "Workbook", &is_damaged);
  if (is_damaged)
    ks_data_fail(error, KS_ERROR_DATA,
                 "%s is damaged or cut short: the workbook’s parts are not all there", input->name);
  else if (!book->records)
    refuse(input, file, error);
  return book->records && read_globals(book, error) ? g_steal_pointer(&book) : NULL;
}
