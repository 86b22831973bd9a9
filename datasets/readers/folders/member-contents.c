/* Reads the members that have been listed. */
#include "datasets/readers/folders/members.h"

#include <glib/gstdio.h>

static gboolean check_size(const char *name, gint64 size, gsize limit_mib, GError **error) {
  return size <= (gint64)limit_mib << 20 ||
         ks_data_fail(
             error, KS_ERROR_TOO_LARGE,
             "%s is larger than the limit of %zu MiB for such a file in a folder or archive", name,
             limit_mib);
}

static GBytes *read_file(const char *location, const char *name, gsize limit_mib, GError **error) {
  GStatBuf status;
  char *contents = NULL;
  gsize size = 0;
  if (g_stat(location, &status) == 0 && !check_size(name, status.st_size, limit_mib, error))
    return NULL;
  if (g_file_get_contents(location, &contents, &size, NULL))
    return g_bytes_new_take(contents, size);
  ks_input_fail_opening(location, error);
  return NULL;
}

/* Steps on to the member at `position`. `passed` counts the files stepped to so far. */
static GBytes *read_packed(KsInput *archive, gsize *passed, gsize position, const char *name,
                           gsize limit_mib, GError **error) {
  for (const char *path = NULL; *passed <= position; ++*passed) {
    if (!ks_input_next_member(archive, &path, error))
      return NULL;
    if (!path) {
      ks_data_fail(error, KS_ERROR_DATA, "%s changed while it was being read", archive->name);
      return NULL;
    }
  }
  if (!check_size(name, archive->member_size, limit_mib, error) ||
      !ks_input_advance(archive, error))
    return NULL;
  GString *contents = ks_input_read_rest(archive, limit_mib << 20, error);
  return contents ? g_string_free_to_bytes(contents) : NULL;
}

static int compare_positions(gconstpointer first, gconstpointer second, gpointer data) {
  KsMember *const *members = data;
  gsize a = members[*(const guint *)first]->position, b = members[*(const guint *)second]->position;
  return (a > b) - (a < b);
}

gboolean ks_members_read(const KsInput *input, const GPtrArray *members, gsize limit_mib,
                         KsMemberFunc take, gpointer data, GError **error) {
  g_autoptr(KsInput) archive = input->is_folder ? NULL : ks_input_reopen_archive(input, error);
  if (!input->is_folder && !archive)
    return FALSE;
  g_autofree guint *order = g_new(guint, members->len);
  for (guint i = 0; i < members->len; i++)
    order[i] = i;
  g_qsort_with_data(order, (gint)members->len, sizeof *order, compare_positions, members->pdata);
  gsize passed = 0;
  for (guint i = 0; i < members->len; i++) {
    const KsMember *member = members->pdata[order[i]];
    g_autofree char *name = g_build_filename(input->name, member->path, NULL);
    if (!archive && !ks_progress_check(input->context, "Reading", (double)i / members->len, error))
      return FALSE;
    g_autoptr(GBytes) bytes =
        archive ? read_packed(archive, &passed, member->position, name, limit_mib, error)
                : read_file(member->location, name, limit_mib, error);
    if (!bytes || !take(order[i], name, bytes, data, error))
      return FALSE;
  }
  return TRUE;
}
