/* How a workbook spells text, numbers and dates (ECMA-376, part 1). */
#pragma once

#include <glib.h>

/* What a number format makes of a number. */
typedef enum { KS_SHOWN_AS_NUMBER, KS_SHOWN_AS_DATE, KS_SHOWN_AS_TIME } KsShownAs;

/* For a format code such as "d-mmm-yy". */
KsShownAs ks_xlsx_classify_code(const char *code);

/* For a built-in format. */
KsShownAs ks_xlsx_classify_built_in(guint64 id);

/* Appends a number cell's value, and returns FALSE if that took the form of an ISO date or time. */
gboolean ks_xlsx_append_number(GString *out, const char *value, KsShownAs shown_as,
                               gboolean counts_from_1904);

/* Appends text, decoding escapes such as _x000D_. */
void ks_xlsx_append_text(GString *out, const char *text);
