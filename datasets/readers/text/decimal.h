/* Decides the decimal mark of a file of delimited text. */
#pragma once

#include "datasets/readers/text/layout.h"

/* Sets `decimal` from the numbers in the excerpt, or leaves it automatic if none has a mark. Where
 * all are like 1,234, the separator decides and a note says so; failing that, it is an error. */
gboolean ks_decimal_guess(const KsExcerpt *excerpt, const KsTextLayout *layout, KsDecimal *decimal,
                          GPtrArray *notes, GError **error);

/* For the rows after an excerpt that left the mark open, which are read with a point: fails if a
 * comma turns up in a number. */
gboolean ks_decimal_check_row(const char *file_name, const KsTextLayout *layout,
                              const char *const *cells, gsize count, gsize line, GError **error);
