#include "datasets/readers/arrays/mat-file.h"

#include "datasets/readers/arrays/mat-lengths.h"
#include "datasets/readers/arrays/mat-trial.h"

#include <glib/gstdio.h>
#include <string.h>

/* matio has one log function for the process, and passes it no data. The lock guards both. */
static GMutex lock;
static char complaint[160];

/* NOLINTNEXTLINE(readability-non-const-parameter): matio sets the type. */
static void keep_first_complaint(int level, char *message) {
  if (!*complaint && (level & (MATIO_LOG_LEVEL_ERROR | (MATIO_LOG_LEVEL_CRITICAL))))
    g_strlcpy(complaint, message, sizeof complaint);
}

static gboolean fail_damaged(const KsMatFile *file, const char *name, GError **error) {
  g_autofree char *cause = g_utf8_make_valid(*complaint ? complaint : "it cannot be read", -1);
  cause[strcspn(cause, "\n")] = '\0';
  if (name)
    return ks_mat_file_fail(file, name, cause, error);
  return ks_data_fail(error, KS_ERROR_DATA, "%s is damaged or cut short: %s", file->input->name,
                      cause);
}

gboolean ks_mat_has_signature(const KsInput *input) {
  static const char marks[][5] = {"\0\1IM", "\1\0MI", "\0\2IM", "\2\0MI"};
  for (gsize i = 0; input->size >= KS_MAT_HEADER_SIZE && i < G_N_ELEMENTS(marks); i++)
    if (memcmp(input->block + KS_MAT_HEADER_SIZE - 4, marks[i], 4) == 0)
      return TRUE;
  return FALSE;
}

static gboolean copy_rest(KsInput *input, GOutputStream *stream, GError **error) {
  while (input->size > 0)
    if (!g_output_stream_write_all(stream, input->block, input->size, NULL, NULL, error) ||
        !ks_input_advance(input, error))
      return FALSE;
  return TRUE;
}

/* matio reads only from a path. The file is made for this user alone. */
static char *write_temporary(KsInput *input, GError **error) {
  g_autoptr(GFileIOStream) stream = NULL;
  g_autoptr(GError) fault = NULL;
  g_autoptr(GFile) file = g_file_new_tmp("kernelscope-XXXXXX.mat", &stream, &fault);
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

static gboolean open_path(KsMatFile *file, const char *path, gboolean is_hdf5, GError **error) {
  /* On every open, because HDF5 keeps a handler for each thread. */
  Mat_LogInitFunc("kernelscope", keep_first_complaint);
  *complaint = '\0';
  GStatBuf status;
  file->size = g_stat(path, &status) == 0 ? status.st_size : 0;
  if (is_hdf5 && !ks_mat_try(file->input, path, file->size, error))
    return FALSE;
  file->mat = Mat_Open(path, MAT_ACC_RDONLY);
  if (!file->mat || *complaint)
    return ks_data_fail(error, KS_ERROR_DATA, "%s is damaged or cut short, or is not a MAT file",
                        file->input->name);
  return Mat_GetVersion(file->mat) != MAT_FT_MAT5 || ks_mat_check_lengths(file, path, error);
}

static gboolean list_variables(KsMatFile *file, GError **error) {
  for (matvar_t *variable; (variable = Mat_VarReadNextInfo(file->mat));) {
    *complaint = '\0'; /* Such as of a class that it does not know. */
    g_ptr_array_add(file->variables, variable);
    if (file->variables->len > KS_MAT_MAXIMUM_VARIABLES)
      return ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s has more than the limit of %d variables",
                          file->input->name, KS_MAT_MAXIMUM_VARIABLES);
    if (!ks_progress_check(file->input->context, "Reading", -1, error))
      return FALSE;
  }
  return !*complaint || fail_damaged(file, NULL, error);
}

static void free_variable(gpointer variable) {
  Mat_VarFree(variable);
}

KsMatFile *ks_mat_file_open(KsInput *input, GError **error) {
  const char *version = input->block + KS_MAT_HEADER_SIZE - 4;
  gboolean is_hdf5 = input->size >= KS_MAT_HEADER_SIZE && (version[0] == 2 || version[1] == 2);
  gboolean in_place =
      input->path && g_file_test(input->path, G_FILE_TEST_IS_REGULAR) && !ks_input_is_packed(input);
  g_autofree char *temporary = in_place ? NULL : write_temporary(input, error);
  if (!in_place && !temporary)
    return NULL;
  g_mutex_lock(&lock);
  g_autoptr(KsMatFile) file = g_new0(KsMatFile, 1);
  file->input = input;
  file->variables = g_ptr_array_new_with_free_func(free_variable);
  gboolean opened = open_path(file, in_place ? input->path : temporary, is_hdf5, error);
  if (temporary)
    g_unlink(temporary);
  return opened && list_variables(file, error) ? g_steal_pointer(&file) : NULL;
}

gboolean ks_mat_file_read(KsMatFile *file, matvar_t *variable, const char *name, GError **error) {
  /* An element takes at least a byte before it is deflated. */
  if (variable->class_type != MAT_C_SPARSE &&
      ks_mat_count_elements(variable) / KS_MAT_MAXIMUM_DEFLATE_RATIO > (gsize)file->size)
    return ks_mat_file_fail(file, name, "it promises more than the file can hold", error);
  if (!ks_progress_check(file->input->context, "Reading", -1, error))
    return FALSE;
  *complaint = '\0';
  /* Listing a struct may have read its fields. */
  if (variable->data && variable->class_type != MAT_C_CELL)
    return TRUE;
  gsize each = variable->class_type > MAT_C_SPARSE ? Mat_SizeOfClass(variable->class_type) : 0;
  if (each && !ks_data_check_room(file->input->name, variable->dims[0],
                                  ks_mat_count_elements(variable) * each, error))
    return FALSE;
  return (Mat_VarReadDataAll(file->mat, variable) == MATIO_E_NO_ERROR && !*complaint) ||
         fail_damaged(file, name, error);
}

void ks_mat_file_close(KsMatFile *file) {
  g_ptr_array_unref(file->variables);
  if (file->mat)
    Mat_Close(file->mat);
  g_free(file);
  g_mutex_unlock(&lock);
}
