/* GLib's own functions replace a link, reset the permissions, or name their temporary file. */
#include "datasets/writers/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MOST_LINKS 40

static gboolean fail(const char *path, int cause, GError **error) {
  g_autofree char *name = g_filename_display_name(path);
  g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause), "Cannot write “%s”: %s", name,
              g_strerror(cause));
  return FALSE;
}

/* Where the links lead, which need not exist yet. */
static char *follow_links(const char *path) {
  char *target = g_strdup(path);
  for (int i = 0; i < MOST_LINKS; i++) {
    g_autofree char *link = g_file_read_link(target, NULL);
    if (!link)
      break;
    g_autofree char *folder = g_path_get_dirname(target);
    g_free(target);
    target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
  }
  return target;
}

gboolean ks_file_check_savable(const char *path, GError **error) {
  GStatBuf old;
  gboolean exists = g_stat(path, &old) == 0;
  if (exists ? g_access(path, W_OK) != 0 : errno != ENOENT)
    return fail(path, errno, error);
  if (exists && !S_ISREG(old.st_mode))
    return !S_ISDIR(old.st_mode) || fail(path, EISDIR, error);
  g_autofree char *target = follow_links(path), *folder = g_path_get_dirname(target);
  return g_access(folder, W_OK) == 0 || fail(path, errno, error);
}

/* These return 0, or the cause. */
static int write_all(int descriptor, const char *bytes, gsize size) {
  while (size > 0) {
    gssize written = write(descriptor, bytes, size);
    if (written < 0 && errno != EINTR)
      return errno;
    bytes += MAX(written, 0);
    size -= MAX(written, 0);
  }
  return 0;
}

static int write_to_device(const char *path, const void *bytes, gsize size) {
  int descriptor = g_open(path, O_WRONLY | O_CLOEXEC, 0);
  if (descriptor < 0)
    return errno;
  int cause = write_all(descriptor, bytes, size);
  close(descriptor);
  return cause;
}

/* If the old group cannot be kept, the new one must not gain its rights. */
static int copy_rights(int descriptor, const GStatBuf *old) {
  gboolean keeps_group =
      fchown(descriptor, old->st_uid, old->st_gid) == 0 || fchown(descriptor, -1, old->st_gid) == 0;
  gboolean copied = fchmod(descriptor, old->st_mode & (keeps_group ? 0777 : 0707)) == 0;
  /* A file system such as FAT has no permissions to set. */
  return copied || errno == EPERM || errno == ENOTSUP ? 0 : errno;
}

static int replace(const char *target, const GStatBuf *old, const void *bytes, gsize size) {
  g_autofree char *folder = g_path_get_dirname(target);
  g_autofree char *temporary = g_build_filename(folder, ".kernelscope-XXXXXX", NULL);
  int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);
  if (descriptor < 0)
    return errno;
  int cause = write_all(descriptor, bytes, size);
  if (!cause && old)
    cause = copy_rights(descriptor, old);
  if (!cause && fsync(descriptor) != 0 && errno != EINVAL)
    cause = errno;
  if (close(descriptor) != 0 && !cause)
    cause = errno;
  if (!cause && g_rename(temporary, target) != 0)
    cause = errno;
  if (cause)
    g_unlink(temporary);
  return cause;
}

gboolean ks_file_save(const char *path, const void *bytes, gsize size, GError **error) {
  if (!ks_file_check_savable(path, error))
    return FALSE;
  GStatBuf old;
  gboolean exists = g_stat(path, &old) == 0;
  g_autofree char *target = follow_links(path);
  int cause = exists && !S_ISREG(old.st_mode) ? write_to_device(path, bytes, size)
                                              : replace(target, exists ? &old : NULL, bytes, size);
  return cause == 0 || fail(path, cause, error);
}

gboolean ks_path_has_ending(const char *path, const char *ending) {
  const char *own = path ? strrchr(path, '.') : NULL;
  return own && g_ascii_strcasecmp(own, ending) == 0;
}
