#include "datasets/readers/local-file.h"

#include <glib/gstdio.h>

static gboolean copy_rest(KsInput *input, GOutputStream *stream, GError **error) {
  while (input->size > 0)
    if (!g_output_stream_write_all(stream, input->block, input->size, NULL, NULL, error) ||
        !ks_input_advance(input, error))
      return FALSE;
  return TRUE;
}

/* The file is made for this user alone. */
static char *write_temporary(KsInput *input, GError **error) {
  g_autoptr(GFileIOStream) stream = NULL;
  g_autoptr(GError) fault = NULL;
  g_autoptr(GFile) file = g_file_new_tmp("kernelscope-XXXXXX", &stream, &fault);
  if (file && copy_rest(input, g_io_stream_get_output_stream(G_IO_STREAM(stream)), &fault) &&
      g_io_stream_close(G_IO_STREAM(stream), NULL, &fault))
    return g_file_get_path(file);
  if (file)
    g_file_delete(file, NULL, NULL);
  if (fault->domain == KS_ERROR)
    g_propagate_error(error, g_steal_pointer(&fault));
  else
    ks_data_fail(error, KS_ERROR_DATA, "Cannot unpack %s to a temporary file: %s", input->name,
                 fault->message);
  return NULL;
}

static gboolean is_plain_file(const KsInput *input) {
  return input->path && g_file_test(input->path, G_FILE_TEST_IS_REGULAR) &&
         !ks_input_is_packed(input);
}

gboolean ks_local_file_open(KsLocalFile *file, KsInput *input, GError **error) {
  file->is_temporary = !is_plain_file(input);
  file->path = file->is_temporary ? write_temporary(input, error) : g_strdup(input->path);
  return file->path != NULL;
}

void ks_local_file_clear(KsLocalFile *file) {
  if (file->path && file->is_temporary)
    g_unlink(file->path);
  g_clear_pointer(&file->path, g_free);
}

GBytes *ks_input_map(KsInput *input, GError **error) {
  g_autoptr(GMappedFile) mapped =
      is_plain_file(input) ? g_mapped_file_new(input->path, FALSE, NULL) : NULL;
  if (mapped)
    return g_mapped_file_get_bytes(mapped);
  GString *all = ks_input_read_rest(input, G_MAXSIZE, error);
  return all ? g_string_free_to_bytes(all) : NULL;
}
