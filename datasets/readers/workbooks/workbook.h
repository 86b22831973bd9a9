/* A workbook's sheets, the strings and styles that they share, and their rows, with each cell
 * spelled as a CSV file would have it. */
#pragma once

#include "datasets/readers/input.h"

#define KS_MAXIMUM_SHEETS 1000

typedef struct {
  char *name;
  char *path; /* In the archive, for .xlsx. */
  gboolean hidden;
  gboolean has_cells; /* A chart or a macro sheet has none. */
  gsize start;        /* In the records, for .xls. */
} KsSheet;

typedef struct {
  const KsInput *input;
  GPtrArray *sheets; /* KsSheet, in the order of their tabs. */
  gboolean counts_from_1904;
  char *strings_path, *styles_path; /* Either may be NULL. */
  GPtrArray *strings;
  GStringChunk *string_store;
  GBytes *records;    /* Those of an .xls file, or NULL. */
  GByteArray *styles; /* The KsShownAs of each cell style. */
} KsWorkbook;

/* One with no sheets yet. `input` must outlive it. */
KsWorkbook *ks_workbook_new(const KsInput *input);
void ks_workbook_free(KsWorkbook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsWorkbook, ks_workbook_free)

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

/* Cells of one column that are merged. The file gives only the first a value. */
typedef struct {
  guint column;
  gsize first_row, last_row;
} KsSheetMerge;

/* What is known only once a sheet has been read. */
typedef struct {
  GArray *merges;
  gsize formulas, zero_formulas; /* Some libraries save every result as 0. */
  GError *unsaved_formula;       /* For the first that has no result. */
} KsSheetFindings;

void ks_sheet_findings_clear(KsSheetFindings *findings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsSheetFindings, ks_sheet_findings_clear)

/* Reads a sheet that has cells. `place` names the file and the sheet in messages. `findings` must
 * be zeroed. */
typedef gboolean (*KsSheetReader)(const KsWorkbook *book, const KsSheet *sheet, const char *place,
                                  KsSheetRowFunc take_row, gpointer data, KsSheetFindings *findings,
                                  GError **error);
