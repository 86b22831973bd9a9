/* Reads a labels file: a list, a sample sheet or an array. */
#pragma once

#include "datasets/loading/load.h"

/* `test` may be NULL. The data's rows and names help to tell whether the file has a header. */
KsDataset *ks_sheet_read(const char *path, const KsDataset *data, const KsDataset *test,
                         const KsImport *import, KsContext *context, GError **error);

/* For each row of the data and then of `test`, the sheet's row in the same place, or −1. The sheet
 * may cover the test rows or not, and the rows that are not data or not. Free with g_free(). */
gssize *ks_sheet_match_by_position(const KsDataset *sheet, const KsDataset *data,
                                   const KsDataset *test, GError **error);
