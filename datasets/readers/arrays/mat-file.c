#include "datasets/readers/arrays/mat-file.h"

#include "datasets/readers/arrays/mat-lengths.h"
#include "datasets/readers/local-file.h"
#include "datasets/readers/trial.h"

#include <glib/gstdio.h>
#include <string.h>

/* The arrays that structs hold are tried too, up to this size. Larger ones are plain numbers. */
#define MOST_TRIED_ELEMENTS 1000000

/* matio has one log function for the process, and passes it no data. HDF5's lock guards both. */
static char complaint[160];

#if MATIO_VERSION >= 1527
typedef const char *Complaint;
#else
typedef char *Complaint;
#endif

/* NOLINTNEXTLINE(readability-non-const-parameter): matio sets the type. */
static void keep_first_complaint(int level, Complaint message) {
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

/* NOLINTNEXTLINE(misc-no-recursion): running out of stack is one of the faults sought. */
static void read_all(mat_t *mat, matvar_t *variable) {
  if (variable->class_type != MAT_C_STRUCT) {
    if (variable->class_type <= MAT_C_SPARSE ||
        ks_mat_count_elements(variable) <= MOST_TRIED_ELEMENTS)
      Mat_VarReadDataAll(mat, variable);
    return;
  }
  for (guint i = 0; ks_mat_count_elements(variable) == 1 && variable->data &&
                    i < Mat_VarGetNumberOfFields(variable);
       i++) {
    matvar_t *field = Mat_VarGetStructFieldByIndex(variable, i, 0);
    if (field)
      read_all(mat, field);
  }
}

static void rehearse(const char *path) {
  mat_t *mat = Mat_Open(path, MAT_ACC_RDONLY);
  matvar_t *variable = NULL;
  for (int i = 0; mat && i <= KS_MAT_MAXIMUM_VARIABLES && (variable = Mat_VarReadNextInfo(mat));
       i++) {
    read_all(mat, variable);
    Mat_VarFree(variable);
  }
  if (mat)
    Mat_Close(mat);
}

static gboolean open_path(KsMatFile *file, const char *path, gboolean is_hdf5, GError **error) {
  /* On every open, because HDF5 keeps a handler for each thread. */
  Mat_LogInitFunc("kernelscope", keep_first_complaint);
  *complaint = '\0';
  GStatBuf status;
  file->size = g_stat(path, &status) == 0 ? status.st_size : 0;
  if (is_hdf5 &&
      !ks_input_try(file->input, path, rehearse, "its structs or cells cannot be read", error))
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
  g_auto(KsLocalFile) local = {0};
  if (!ks_local_file_open(&local, input, error))
    return NULL;
  ks_hdf5_lock();
  g_autoptr(KsMatFile) file = g_new0(KsMatFile, 1);
  file->input = input;
  file->variables = g_ptr_array_new_with_free_func(free_variable);
  return open_path(file, local.path, is_hdf5, error) && list_variables(file, error)
             ? g_steal_pointer(&file)
             : NULL;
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
  ks_hdf5_unlock();
}
