/* The one way that a file is saved. */
#pragma once

#include <glib.h>

/* Replaces the file in one step, so that a failure leaves the old one whole. It follows a symbolic
 * link, keeps the old file's permissions, and refuses a read-only one. Errors name `path`. */
gboolean ks_file_save(const char *path, const void *bytes, gsize size, GError **error);

/* Whether saving there can be expected to work. If not, it sets the error that saving would. */
gboolean ks_file_check_savable(const char *path, GError **error);

/* Whether a path, which may be NULL, has an ending such as ".csv", in any letter case. */
gboolean ks_path_has_ending(const char *path, const char *ending);
