/* The records of an Excel 97–2003 workbook, as [MS-XLS] describes them. */
#pragma once

#include "datasets/readers/bytes.h"

#define KS_XLS_BEGIN 0x809
#define KS_XLS_END 0x0a

typedef struct {
  KsBytes rest; /* After the record at hand. */
  guint type;
  KsBytes body;
} KsXlsRecords;

/* Moves to the next record. FALSE at the end, or if it is cut short. */
gboolean ks_xls_next(KsXlsRecords *records);

/* Appends a string of `length` letters as UTF-8, from its byte of flags on. It may run on into the
 * following records. */
void ks_xls_read_string(KsXlsRecords *records, gsize length, GString *out);

/* If the record at hand is used up and the next continues it, moves to that. */
gboolean ks_xls_continue(KsXlsRecords *records);
