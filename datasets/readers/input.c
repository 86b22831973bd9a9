#include "datasets/readers/input.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <glib/gstdio.h>

#define MAXIMUM_UNPACKED_GIB 16

static KsInput *new_input(const char *name, gboolean is_archive, const KsMonitor *monitor) {
  KsInput *input = g_new0(KsInput, 1);
  input->name = g_filename_display_name(name);
  input->monitor = monitor;
  input->block = g_malloc(KS_INPUT_BLOCK_SIZE + 1);
  input->block[0] = '\0';
  input->archive = archive_read_new();
  archive_read_support_filter_gzip(input->archive);
  archive_read_support_filter_bzip2(input->archive);
  if (is_archive) {
    archive_read_support_format_tar(input->archive);
  } else {
    archive_read_support_format_raw(input->archive);
    archive_read_support_format_empty(input->archive);
  }
  return input;
}

void ks_input_free(KsInput *input) {
  archive_read_free(input->archive);
  g_free(input->name);
  g_free(input->path);
  g_free(input->block);
  g_free(input);
}

static gboolean fail_unpacking(const KsInput *input, GError **error) {
  const char *cause = archive_error_string(input->archive);
  return ks_data_fail(error, KS_ERROR_DATA, "%s is damaged or cut short: %s", input->name,
                      cause ? cause : "it cannot be unpacked");
}

static gboolean open_path(KsInput *input, const char *path, GError **error) {
  GStatBuf status;
  if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0)
    return ks_data_fail(error, KS_ERROR_DATA, "Cannot open %s: %s", input->name, g_strerror(errno));
  input->path = g_strdup(path);
  input->is_folder = S_ISDIR(status.st_mode);
  if (input->is_folder)
    return TRUE;
  input->packed_size = status.st_size;
  return archive_read_open_filename(input->archive, path, 1 << 16) == ARCHIVE_OK ||
         fail_unpacking(input, error);
}

static gboolean check_monitor(const KsInput *input, GError **error) {
  double read = (double)archive_filter_bytes(input->archive, -1);
  double fraction = input->packed_size > 0 ? read / (double)input->packed_size : -1;
  return ks_monitor_check(input->monitor, "Reading", fraction, error);
}

gboolean ks_input_next_member(KsInput *input, const char **path, GError **error) {
  struct archive_entry *entry = NULL;
  *path = NULL;
  do {
    int status = archive_read_next_header(input->archive, &entry);
    if (status == ARCHIVE_EOF)
      return TRUE;
    if (status < ARCHIVE_WARN)
      return fail_unpacking(input, error);
  } while (archive_entry_filetype(entry) != AE_IFREG || !archive_entry_pathname(entry));
  *path = archive_entry_pathname(entry);
  return check_monitor(input, error);
}

gboolean ks_input_advance(KsInput *input, GError **error) {
  la_ssize_t size = archive_format(input->archive) == ARCHIVE_FORMAT_EMPTY
                        ? 0
                        : archive_read_data(input->archive, input->block, KS_INPUT_BLOCK_SIZE);
  if (size < 0)
    return fail_unpacking(input, error);
  input->size = size;
  input->block[size] = '\0';
  input->unpacked_size += size;
  if (input->unpacked_size > (guint64)MAXIMUM_UNPACKED_GIB << 30)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s holds more than the limit of %d GiB",
                        input->name, MAXIMUM_UNPACKED_GIB);
  return check_monitor(input, error);
}

static gboolean read_first_block(KsInput *input, GError **error) {
  const char *path = NULL;
  return ks_input_next_member(input, &path, error) && ks_input_advance(input, error);
}

KsInput *ks_input_open(const char *path, const KsMonitor *monitor, GError **error) {
  g_autoptr(KsInput) input = new_input(path, FALSE, monitor);
  if (!open_path(input, path, error) || (!input->is_folder && !read_first_block(input, error)))
    return NULL;
  return g_steal_pointer(&input);
}

KsInput *ks_input_open_bytes(const char *name, GBytes *bytes, const KsMonitor *monitor,
                             GError **error) {
  g_autoptr(KsInput) input = new_input(name, FALSE, monitor);
  if (archive_read_open_memory(input->archive, g_bytes_get_data(bytes, NULL),
                               g_bytes_get_size(bytes)) != ARCHIVE_OK) {
    fail_unpacking(input, error);
    return NULL;
  }
  return read_first_block(input, error) ? g_steal_pointer(&input) : NULL;
}

KsInput *ks_input_open_archive(const char *path, const KsMonitor *monitor, GError **error) {
  g_autoptr(KsInput) input = new_input(path, TRUE, monitor);
  return open_path(input, path, error) ? g_steal_pointer(&input) : NULL;
}

GString *ks_input_read_rest(KsInput *input, gsize limit, GError **error) {
  g_autoptr(GString) text = g_string_new(NULL);
  while (input->size > 0) {
    if (text->len + input->size > limit) {
      ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s holds more than the expected %zu bytes",
                   input->name, limit);
      return NULL;
    }
    g_string_append_len(text, input->block, (gssize)input->size);
    if (!ks_input_advance(input, error))
      return NULL;
  }
  return g_steal_pointer(&text);
}
