/* What the text of one cell means, the same in every locale. */
#pragma once

#include <glib.h>

typedef enum { KS_CELL_MISSING, KS_CELL_NUMBER, KS_CELL_TEXT } KsCellKind;

/* What a cell holds. `number` is NaN unless it is a number. Thousands may be grouped by a space, an
 * apostrophe, or whichever of point and comma is not the decimal mark. */
KsCellKind ks_cell_parse(const char *cell, gboolean decimal_comma, double *number);
