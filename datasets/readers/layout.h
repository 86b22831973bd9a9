/* Works out from its first rows how a file of delimited text is laid out. */
#pragma once

#include <glib.h>

typedef struct {
  char separator;
  gboolean decimal_comma;
  gsize first_line; /* Of the header, or the first row; any above are titles or comments. */
  gboolean has_header;
} KsLayout;

/* `is_whole` says that the text is all of the file. */
KsLayout ks_layout_guess(const char *text, gsize size, gboolean is_whole);
