/* MATLAB's MAT files, as a list of named arrays. */
#include "datasets/readers/arrays/mat-values.h"
#include "datasets/readers/reader.h"

#include <string.h>

#define MAXIMUM_STRUCT_DEPTH 4
#define OCTAVE_TEXT "# Created by Octave"

typedef struct {
  KsMatFile *file;
  GPtrArray *arrays;    /* KsArray. */
  GPtrArray *variables; /* The matvar_t at each array's position. */
} Contents;

static void clear_contents(Contents *contents) {
  g_clear_pointer(&contents->arrays, g_ptr_array_unref);
  g_clear_pointer(&contents->variables, g_ptr_array_unref);
  g_clear_pointer(&contents->file, ks_mat_file_close);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contents, clear_contents)

static gboolean holds_strings(const matvar_t *variable) {
  matvar_t *const *cells = variable->data;
  gsize count = ks_mat_count_elements(variable);
  if (!cells || variable->nbytes / sizeof(matvar_t *) < count)
    return FALSE;
  for (gsize i = 0; i < count; i++) {
    if (!cells[i])
      return FALSE;
    if (ks_mat_count_elements(cells[i]) > 0 &&
        (cells[i]->class_type != MAT_C_CHAR || cells[i]->isComplex || cells[i]->dims[0] != 1))
      return FALSE;
  }
  return TRUE;
}

/* What it holds that cannot be read, or NULL. */
static const char *describe_obstacle(const matvar_t *variable) {
  enum matio_classes class = variable->class_type;
  if (class == MAT_C_EMPTY || class == MAT_C_OBJECT || class > MAT_C_UINT64)
    return "a MATLAB object, such as a table, a categorical or a string array";
  if (ks_mat_count_elements(variable) == 0)
    return "nothing";
  if (class == MAT_C_STRUCT)
    return ks_mat_count_elements(variable) > 1 ? "an array of structs" : "deeply nested structs";
  if (variable->isComplex)
    return "complex numbers";
  if (variable->rank > KS_ARRAY_MAXIMUM_RANK ||
      (variable->rank != 2 && (class == MAT_C_SPARSE || class == MAT_C_CHAR)))
    return "too many dimensions";
  return class == MAT_C_CELL && !holds_strings(variable) ? "cells that are not strings" : NULL;
}

static void add_array(Contents *contents, matvar_t *variable, const char *name) {
  const char *obstacle = describe_obstacle(variable);
  enum matio_classes class = variable->class_type;
  KsArrayKind kind = obstacle                                     ? KS_ARRAY_UNREADABLE
                     : class == MAT_C_SPARSE                      ? KS_ARRAY_SPARSE
                     : class == MAT_C_CHAR || class == MAT_C_CELL ? KS_ARRAY_STRINGS
                                                                  : KS_ARRAY_DENSE;
  KsArray *array = ks_arrays_add(contents->arrays, name, kind);
  array->contents = obstacle;
  array->column_major = TRUE;
  array->position = contents->variables->len;
  g_ptr_array_add(contents->variables, variable);
  array->rank = obstacle ? 0 : class == MAT_C_CHAR ? 1 : variable->rank;
  for (guint k = 0; k < array->rank; k++)
    array->shape[k] = variable->dims[k];
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is limited. */
static void add_variable(Contents *contents, matvar_t *variable, const char *name, guint depth) {
  if (variable->class_type != MAT_C_STRUCT || ks_mat_count_elements(variable) != 1 ||
      depth == MAXIMUM_STRUCT_DEPTH) {
    add_array(contents, variable, name);
    return;
  }
  char *const *names = Mat_VarGetStructFieldnames(variable);
  for (guint i = 0; names && variable->data && i < Mat_VarGetNumberOfFields(variable); i++) {
    matvar_t *field = Mat_VarGetStructFieldByIndex(variable, i, 0);
    g_autofree char *path = g_strconcat(name, ".", names[i], NULL);
    if (field)
      add_variable(contents, field, path, depth + 1);
  }
}

static gboolean open_contents(Contents *contents, KsInput *input, GError **error) {
  if (g_str_has_prefix(input->block, OCTAVE_TEXT))
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s is in Octave's text format. Save it again with “save -v7”.",
                        input->name);
  contents->file = ks_mat_file_open(input, error);
  if (!contents->file)
    return FALSE;
  contents->arrays = ks_arrays_new();
  contents->variables = g_ptr_array_new();
  for (guint i = 0; i < contents->file->variables->len; i++) {
    matvar_t *variable = contents->file->variables->pdata[i];
    /* matio gives objects no name. Nor have the bytes in which MATLAB keeps their state. */
    if (variable->name && *variable->name)
      add_variable(contents, variable, variable->name, 0);
    else if (variable->class_type == MAT_C_OPAQUE)
      add_array(contents, variable, "unnamed");
  }
  return TRUE;
}

static gboolean load_array(const KsArray *array, KsArraySink *sink, gpointer data, GError **error) {
  Contents *contents = data;
  return ks_mat_pour(contents->file, contents->variables->pdata[array->position], array, sink,
                     error);
}

static KsDataset *read_mat(KsInput *input, const KsImport *import, GError **error) {
  g_auto(Contents) contents = {0};
  if (!open_contents(&contents, input, error))
    return NULL;
  const KsArrayFile file = {input, contents.arrays, load_array, &contents, .images_last = TRUE};
  KsDataset *dataset = ks_arrays_read(&file, import, error);
  /* If rows turn out to be images, MATLAB flattened them by column. */
  if (dataset && dataset->image.width == 0)
    dataset->image.column_major = TRUE;
  return dataset;
}

static GStrv list_arrays(KsInput *input, GError **error) {
  g_auto(Contents) contents = {0};
  return open_contents(&contents, input, error) ? ks_arrays_list_parts(contents.arrays) : NULL;
}

static gboolean is_mat(const KsInput *input) {
  if (ks_mat_has_signature(input))
    return TRUE;
  /* These two are claimed so that the error can name the cause. */
  return (g_str_has_prefix(input->block, "MATLAB ") && strstr(input->block, " MAT-file, ")) ||
         (g_str_has_prefix(input->block, OCTAVE_TEXT) && strstr(input->block, "\n# type: "));
}

const KsReader ks_reader_mat = {
    .name = "mat",
    .title = "MATLAB",
    .choices = KS_CHOOSES_ARRAY | KS_CHOOSES_SAMPLES_IN,
    .knows_roles = TRUE,
    .recognises = is_mat,
    .read = read_mat,
    .list_parts = list_arrays,
};
