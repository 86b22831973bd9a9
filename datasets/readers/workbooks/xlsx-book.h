/* A workbook's list of sheets, and the strings and styles that they share. */
#pragma once

#include "datasets/readers/input.h"

typedef struct {
  char *name;
  char *path; /* In the archive. NULL for a chart or a macro sheet. */
  gboolean hidden;
} KsSheet;

typedef struct {
  const KsInput *input;
  GPtrArray *sheets; /* KsSheet, in the order of their tabs. */
  gboolean counts_from_1904;
  char *strings_path, *styles_path; /* Either may be NULL. */
  GPtrArray *strings;
  GStringChunk *string_store;
  GByteArray *styles; /* The KsShownAs of each cell style. */
} KsWorkbook;

/* Lists the sheets. `input` must outlive the workbook. */
KsWorkbook *ks_workbook_open(const KsInput *input, GError **error);

/* Reads the strings and styles, which cells refer to. Call it once. */
gboolean ks_workbook_read_shared(KsWorkbook *book, GError **error);

void ks_workbook_free(KsWorkbook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsWorkbook, ks_workbook_free)
