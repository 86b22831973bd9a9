/* Reads a sheet as a table, by the rules of delimited text. */
#pragma once

#include "datasets/readers/workbooks/workbook.h"
#include "datasets/table/dataset.h"

typedef struct {
  KsDataset *dataset; /* NULL for an empty sheet. */
  GError *fault;      /* Why it cannot be used, which matters only if this sheet is picked. */
} KsSheetTable;

gboolean ks_sheet_read_table(const KsWorkbook *book, const KsSheet *sheet, const KsImport *import,
                             KsSheetTable *table, GError **error);

void ks_sheet_table_clear(KsSheetTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsSheetTable, ks_sheet_table_clear)
