/* matio trusts the sizes in a version 5 file: it makes room for them, and reads what is lacking as
 * zeros or as whatever follows. This looks first. */
#pragma once

#include "datasets/readers/arrays/mat-variables.h"

/* Whether the file at `path` holds all of each variable, each array in it fits its shape, and
 * its cells and fields are within the limits. */
gboolean ks_mat_check_lengths(const KsMatFile *file, const char *path, GError **error);
