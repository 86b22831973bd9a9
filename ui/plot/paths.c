#include "ui/plot/paths.h"

#include <gio/gio.h>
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
