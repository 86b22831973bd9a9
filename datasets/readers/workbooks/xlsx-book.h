/* The parts of an .xlsx file that its sheets share. */
#pragma once

#include "datasets/readers/workbooks/workbook.h"

/* Lists the sheets. `input` must outlive the workbook. */
KsWorkbook *ks_xlsx_open(const KsInput *input, GError **error);

/* Reads the strings and styles, which cells refer to. Call it once. */
gboolean ks_xlsx_read_shared(KsWorkbook *book, GError **error);
