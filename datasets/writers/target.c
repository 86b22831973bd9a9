#include "datasets/writers/target.h"

#include "datasets/catalogue/catalogue.h"
#include "datasets/writers/file.h"
#include "engine/core/context.h"

#include <glib/gstdio.h>

static gboolean is_same_file(const char *a, const char *b) {
  GStatBuf first, second;
  return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

static gboolean is_within(const char *input, const char *path) {
  g_autoptr(GFile) place = g_file_new_for_path(path);
  while (place && !is_same_file(input, g_file_peek_path(place))) {
    g_autoptr(GFile) child = place;
    place = g_file_get_parent(child);
  }
  return place != NULL;
}

gboolean ks_target_check_input(const char *input, const char *path, GError **error) {
  if (!input || !g_file_test(path, G_FILE_TEST_EXISTS) ||
      !(is_same_file(input, path) || is_within(input, path)))
    return TRUE;
  g_autofree char *name = g_filename_display_name(path);
  g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "“%s” is an input: write to another file", name);
  return FALSE;
}

gboolean ks_target_check(const KsDataOptions *data, const char *path, GError **error) {
  const char *source =
      data->source && !data->table && !ks_catalogue_find(data->source) ? data->source : NULL;
  if (!ks_target_check_input(source, path, error) ||
      !ks_target_check_input(data->labels_file, path, error) ||
      !ks_target_check_input(data->test_file, path, error))
    return FALSE;
  return ks_file_check_savable(path, error);
}

gboolean ks_target_check_all(const KsDataOptions *data, const GPtrArray *inputs, const char *path,
                             GError **error) {
  for (guint i = 0; i < inputs->len; i++)
    if (!ks_target_check_input(inputs->pdata[i], path, error))
      return FALSE;
  return ks_target_check(data, path, error);
}
