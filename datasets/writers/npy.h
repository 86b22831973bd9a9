/* The start of a NumPy .npy file. */
#pragma once

#include <glib.h>

/* For a row-major array of `type`, such as "f8", in this machine's byte order. `columns` is 0 for a
 * plain list. The values follow it. */
GString *ks_npy_format_header(const char *type, gsize rows, gsize columns);
