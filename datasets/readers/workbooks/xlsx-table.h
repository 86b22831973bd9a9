/* Finds the table on a sheet. */
#pragma once

#include "datasets/readers/workbooks/xlsx-book.h"

/* Reads a sheet as its CSV file would be read, less its empty columns. `dataset` is set to NULL
 * if the sheet is empty. */
gboolean ks_sheet_read_table(const KsWorkbook *book, const KsSheet *sheet, const KsImport *import,
                             KsDataset **dataset, GError **error);
