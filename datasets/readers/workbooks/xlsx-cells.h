/* Streams a sheet's rows, with each cell spelled as a CSV file would have it. */
#pragma once

#include "datasets/readers/workbooks/xlsx-book.h"

#define KS_SHEET_COLUMNS 16384

typedef struct {
  guint column;       /* From 0. */
  gboolean is_number; /* Stored as one, so its decimal mark is a point in every locale. */
  gsize start;        /* In the row's text. */
} KsSheetCell;

typedef struct {
  gsize number;  /* From 1, and always rising. */
  GArray *cells; /* KsSheetCell: those that are not empty, from left to right. */
  GString *text; /* Each cell's, trimmed and followed by a NUL. */
} KsSheetRow;

/* Takes a row that has a cell, and may change its text. FALSE stops the reading. */
typedef gboolean (*KsSheetRowFunc)(KsSheetRow *row, gpointer data, GError **error);

/* Reads a sheet that has a path. `place` names the file and the sheet in messages. Sets
 * `formulas_are_zero` if there are formulas and all give 0, as some libraries leave them. */
gboolean ks_sheet_read_rows(const KsWorkbook *book, const KsSheet *sheet, const char *place,
                            KsSheetRowFunc take_row, gpointer data, gboolean *formulas_are_zero,
                            GError **error);
