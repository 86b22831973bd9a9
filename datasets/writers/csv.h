/* The cells of a CSV file. Each function appends one, and the comma after it. */
#pragma once

#include <glib.h>

/* Text that a spreadsheet would take for a formula gets a leading apostrophe. NULL is empty. */
void ks_csv_add_text(GString *csv, const char *text);

/* With every digit. */
void ks_csv_add_number(GString *csv, double number);

/* Headings from "dim1" to "dimN", if that is the stem. */
void ks_csv_add_numbered(GString *csv, const char *stem, gsize count);

/* Ends a row of at least one cell. */
void ks_csv_end_row(GString *csv);

/* Writes the file atomically. */
gboolean ks_csv_write(const GString *csv, const char *path, GError **error);

/* A number in a printf format, or nothing if it is not finite. */
void ks_csv_add_rounded(GString *csv, double number, const char *format);
