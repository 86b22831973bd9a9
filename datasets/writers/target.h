/* Whether a path is safe to write to. */
#pragma once

#include "datasets/options/options.h"

/* Refuses one of the files that `data` is read from, by any name, with a KS_ERROR_USAGE; and a
 * folder that cannot be written to, with a GFileError. */
gboolean ks_target_check(const KsDataOptions *data, const char *path, GError **error);

/* Refuses `input`, which may be NULL, or a file in it if that is a folder. */
gboolean ks_target_check_input(const char *input, const char *path, GError **error);

/* ks_target_check(), after the same for each of `inputs`. */
gboolean ks_target_check_all(const KsDataOptions *data, const GPtrArray *inputs, const char *path,
                             GError **error);
