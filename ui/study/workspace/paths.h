/* Paths that survive their folder's move. */
#pragma once

#include <glib.h>

/* The absolute path with symbolic links followed, where it exists. */
char *ks_path_make_real(const char *path);

/* The way to `path` from the real place of `folder`. */
char *ks_path_make_relative(const char *path, const char *folder);

/* Reads a regular file of at most that size. `kind`, such as "workspace", is for the error. */
gboolean ks_path_read(const char *path, const char *kind, int megabytes, char **text, gsize *length,
                      GError **error);
