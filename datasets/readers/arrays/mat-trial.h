/* Tries a MAT file of version 7.3 in a process of its own. matio and HDF5 may crash or never return
 * on damage in its structs and cells, which no check of ours could rule out. */
#pragma once

#include "datasets/readers/input.h"

/* FALSE, with the error, if reading the file at `path` crashes or stalls. Hold matio's lock. */
gboolean ks_mat_try(const KsInput *input, const char *path, goffset size, GError **error);
