/* A MAT file opened with matio, which then prints nothing. */
#pragma once

#include "datasets/readers/arrays/mat-variables.h"

/* Whether the first block starts a MAT file of version 5 to 7.3. */
gboolean ks_mat_has_signature(const KsInput *input);

/* Opens the input, which must be at its first block, and lists its variables. */
KsMatFile *ks_mat_file_open(KsInput *input, GError **error);

/* Reads the contents of a variable or of a field. `name` is for messages. */
gboolean ks_mat_file_read(KsMatFile *file, matvar_t *variable, const char *name, GError **error);

void ks_mat_file_close(KsMatFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsMatFile, ks_mat_file_close)
