/* Sets of source rows as text: numbers from 1 and ranges, as in "1-5,9". */
#pragma once

#include <glib.h>

/* Returns the highest row named, or 0 if the text is not such a list. Sets the flag of each row
 * named among the first `rows`; `flags` may be NULL if that is 0. */
gsize ks_row_ranges_parse(const char *text, guint8 *flags, gsize rows);

/* The flagged rows. */
char *ks_row_ranges_format(const guint8 *flags, gsize rows);
