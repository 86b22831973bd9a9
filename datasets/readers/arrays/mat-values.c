#include "datasets/readers/arrays/mat-values.h"

typedef struct {
  KsMatFile *file;
  const char *name;
  KsArraySink *sink;
} Pouring;

static gboolean fail_contents(const Pouring *pouring, GError **error) {
  return ks_mat_file_fail(pouring->file, pouring->name, "its contents do not fit its shape", error);
}

static gboolean find_type(const matvar_t *variable, KsElementType *type) {
  static const struct {
    enum matio_types theirs;
    KsElementType ours;
  } types[] = {
      {MAT_T_INT8, KS_ELEMENT_INT8},      {MAT_T_UINT8, KS_ELEMENT_UINT8},
      {MAT_T_INT16, KS_ELEMENT_INT16},    {MAT_T_UINT16, KS_ELEMENT_UINT16},
      {MAT_T_INT32, KS_ELEMENT_INT32},    {MAT_T_UINT32, KS_ELEMENT_UINT32},
      {MAT_T_INT64, KS_ELEMENT_INT64},    {MAT_T_UINT64, KS_ELEMENT_UINT64},
      {MAT_T_SINGLE, KS_ELEMENT_FLOAT32}, {MAT_T_DOUBLE, KS_ELEMENT_FLOAT64},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(types); i++)
    if (types[i].theirs == variable->data_type) {
      *type = types[i].ours;
      return TRUE;
    }
  return FALSE;
}

static gboolean pour_dense(const Pouring *pouring, const matvar_t *variable, GError **error) {
  gsize count = ks_mat_count_elements(variable);
  KsElementType type;
  if (!variable->data || !find_type(variable, &type) ||
      variable->nbytes / ks_element_size(type) < count)
    return fail_contents(pouring, error);
  return ks_array_sink_add(pouring->sink, variable->data, type, G_BYTE_ORDER, count, error);
}

static gboolean pour_sparse(const Pouring *pouring, const matvar_t *variable, GError **error) {
  const mat_sparse_t *sparse = variable->data;
  if (!sparse || !sparse->jc || sparse->njc != variable->dims[1] + 1)
    return fail_contents(pouring, error);
  KsElementType type = KS_ELEMENT_FLOAT64;
  gsize stored = sparse->ir && sparse->data && find_type(variable, &type)
                     ? MIN(sparse->nir, sparse->ndata)
                     : 0;
  for (gsize column = 0; column < variable->dims[1]; column++) {
    if (sparse->jc[column] > sparse->jc[column + 1] || sparse->jc[column + 1] > stored)
      return fail_contents(pouring, error);
    for (gsize k = sparse->jc[column]; k < sparse->jc[column + 1]; k++) {
      double value = 1; /* Writers disagree on the type of a logical matrix's ones. */
      if (!variable->isLogical)
        ks_elements_convert((const char *)sparse->data + k * ks_element_size(type), type,
                            G_BYTE_ORDER, 1, &value);
      if (!ks_array_sink_add_entry(pouring->sink, sparse->ir[k], column, value, error))
        return FALSE;
    }
  }
  return TRUE;
}

/* A matrix of characters is stored by column, so a row is every `rows`th of them. */
static char *decode_characters(const gunichar *characters, gsize count, gsize row, gsize rows) {
  g_autofree gunichar *picked = g_new0(gunichar, count / rows + 2);
  for (gsize k = row; k < count; k += rows)
    picked[k / rows] = characters[k];
  return g_ucs4_to_utf8(picked, -1, NULL, NULL, NULL);
}

/* The same for MATLAB's own UTF-16 units, which a file may narrow to bytes. */
static char *decode_units(const void *units, gsize size, gsize count, gsize row, gsize rows) {
  g_autofree gunichar2 *picked = g_new0(gunichar2, count / rows + 2);
  for (gsize k = row; k < count; k += rows)
    picked[k / rows] = size == 1 ? ((const guint8 *)units)[k] : ((const guint16 *)units)[k];
  return g_utf16_to_utf8(picked, -1, NULL, NULL, NULL);
}

static gboolean pour_rows_of_text(const Pouring *pouring, const matvar_t *variable, gsize rows,
                                  GError **error) {
  gsize size = Mat_SizeOf(variable->data_type);
  if (!variable->data || (size != 1 && size != 2))
    return fail_contents(pouring, error);
  glong count = (glong)(variable->nbytes / size);
  g_autofree gunichar *characters = NULL;
  if (variable->data_type == MAT_T_UTF8) {
    g_autofree char *valid = g_utf8_make_valid(variable->data, count);
    characters = g_utf8_to_ucs4_fast(valid, -1, &count);
  }
  if ((gsize)count < rows)
    return fail_contents(pouring, error);
  for (gsize row = 0; row < rows; row++) {
    g_autofree char *text = characters ? decode_characters(characters, count, row, rows)
                                       : decode_units(variable->data, size, count, row, rows);
    if (!text)
      return ks_mat_file_fail(pouring->file, pouring->name, "its text is not Unicode", error);
    if (!ks_array_sink_add_string(pouring->sink, text, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean pour_cells(const Pouring *pouring, const matvar_t *variable, GError **error) {
  matvar_t *const *cells = variable->data;
  for (gsize i = 0, count = ks_mat_count_elements(variable); i < count; i++)
    if (ks_mat_count_elements(cells[i]) == 0 ? !ks_array_sink_add_string(pouring->sink, "", error)
                                             : !pour_rows_of_text(pouring, cells[i], 1, error))
      return FALSE;
  return TRUE;
}

gboolean ks_mat_pour(KsMatFile *file, matvar_t *variable, const KsArray *array, KsArraySink *sink,
                     GError **error) {
  const Pouring pouring = {file, array->name, sink};
  if (!ks_mat_file_read(file, variable, array->name, error))
    return FALSE;
  switch (variable->class_type) {
  case MAT_C_SPARSE:
    return pour_sparse(&pouring, variable, error);
  case MAT_C_CHAR:
    return pour_rows_of_text(&pouring, variable, array->shape[0], error);
  case MAT_C_CELL:
    return pour_cells(&pouring, variable, error);
  default:
    return pour_dense(&pouring, variable, error);
  }
}
