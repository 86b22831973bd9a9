/* matio reads what a version 5 file lacks as zeros, or as whatever follows. This looks first. */
#pragma once

#include "datasets/readers/mat-file.h"

/* Whether the file at `path` holds all of each variable, and each numeric one fits its shape. */
gboolean ks_mat_check_lengths(const KsMatFile *file, const char *path, GError **error);
