#include "ui/study/workspace/paths.h"

#include "datasets/table/reporting.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <stdlib.h>

char *ks_path_make_real(const char *path) {
  char *real = realpath(path, NULL);
  return real ? real : g_canonicalize_filename(path, NULL);
}

/* The way down from a folder, or NULL if the path is not within it. */
static char *descend(const char *folder, const char *path) {
  g_autoptr(GFile) from = g_file_new_for_path(folder);
  g_autoptr(GFile) to = g_file_new_for_path(path);
  return g_file_equal(from, to) ? g_strdup(".") : g_file_get_relative_path(from, to);
}

char *ks_path_make_relative(const char *path, const char *folder) {
  /* A link inside the folder moves with it, so it is not followed. */
  g_autofree char *above = ks_path_make_real(folder);
  char *inside = descend(folder, path);
  if (inside || (inside = descend(above, path)))
    return inside;
  g_autofree char *real = ks_path_make_real(path);
  g_autoptr(GString) way = g_string_new(NULL);
  g_autofree char *down = NULL;
  while (!(down = descend(above, real))) {
    g_autofree char *below = above;
    above = g_path_get_dirname(below);
    g_string_append(way, "../");
  }
  return g_strconcat(way->str, down, NULL);
}

gboolean ks_path_read(const char *path, const char *kind, int megabytes, char **text, gsize *length,
                      GError **error) {
  g_autofree char *name = g_filename_display_basename(path);
  GStatBuf status;
  if (g_stat(path, &status) != 0)
    return ks_data_fail(error, KS_ERROR_DATA, "Cannot read “%s”: %s", name, g_strerror(errno));
  if (!S_ISREG(status.st_mode))
    return ks_data_fail(error, KS_ERROR_DATA, "“%s” is not a file", name);
  if (status.st_size > (goffset)megabytes << 20)
    return ks_data_fail(error, KS_ERROR_DATA, "“%s” is larger than a %s may be, %d MB", name, kind,
                        megabytes);
  return g_file_get_contents(path, text, length, error);
}
