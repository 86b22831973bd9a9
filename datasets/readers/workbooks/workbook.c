#include "datasets/readers/workbooks/workbook.h"

static void free_sheet(gpointer data) {
  KsSheet *sheet = data;
  g_free(sheet->name);
  g_free(sheet->path);
  g_free(sheet);
}

KsWorkbook *ks_workbook_new(const KsInput *input) {
  KsWorkbook *book = g_new(KsWorkbook, 1);
  *book =
      (KsWorkbook){input, g_ptr_array_new_with_free_func(free_sheet), .strings = g_ptr_array_new(),
                   .string_store = g_string_chunk_new(1 << 16), .styles = g_byte_array_new()};
  return book;
}

void ks_workbook_free(KsWorkbook *book) {
  g_ptr_array_unref(book->sheets);
  g_free(book->strings_path);
  g_free(book->styles_path);
  g_ptr_array_unref(book->strings);
  g_string_chunk_free(book->string_store);
  g_clear_pointer(&book->records, g_bytes_unref);
  g_byte_array_unref(book->styles);
  g_free(book);
}

void ks_sheet_findings_clear(KsSheetFindings *findings) {
  g_clear_pointer(&findings->merges, g_array_unref);
  g_clear_error(&findings->unsaved_formula);
}
