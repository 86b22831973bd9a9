/* Streams the rows of an .xlsx file's sheet. */
#pragma once

#include "datasets/readers/workbooks/workbook.h"

/* A KsSheetReader. */
gboolean ks_xlsx_read_rows(const KsWorkbook *book, const KsSheet *sheet, const char *place,
                           KsSheetRowFunc take_row, gpointer data, KsSheetFindings *findings,
                           GError **error);
