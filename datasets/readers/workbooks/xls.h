/* Excel 97–2003 workbooks. FreeXL would give a formula's cell as empty, and says nothing of merged
 * cells or hidden sheets, so the records are read here. */
#pragma once

#include "datasets/readers/workbooks/workbook.h"

/* Reads the list of sheets, the strings and the styles. The input must be at its first block. */
KsWorkbook *ks_xls_open(KsInput *input, GError **error);

/* A KsSheetReader. */
gboolean ks_xls_read_rows(const KsWorkbook *book, const KsSheet *sheet, const char *place,
                          KsSheetRowFunc take_row, gpointer data, KsSheetFindings *findings,
                          GError **error);
