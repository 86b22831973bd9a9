#include "datasets/readers/hdf5/hdf5-columns.h"

#include "datasets/table/size-limits.h"
#include "datasets/table/text.h"

#define LONGEST_FIXED_STRING (1 << 20)
#define STRING_BYTES 64
#define UNREADABLE "is damaged or cut short"

KsHandle ks_hdf5_field_get_type(KsHdf5Field field) {
  if (!field.member)
    return H5Dget_type(field.data);
  g_auto(KsHandle) record = H5Dget_type(field.data);
  int index = H5Tget_member_index(record, field.member);
  return index < 0 ? H5I_INVALID_HID : H5Tget_member_type(record, index);
}

KsHandle ks_hdf5_field_wrap(KsHdf5Field field, KsHandle type) {
  if (!field.member)
    return H5Tcopy(type);
  KsHandle record = H5Tcreate(H5T_COMPOUND, H5Tget_size(type));
  H5Tinsert(record, field.member, 0, type);
  return record;
}

gssize ks_hdf5_field_count(KsHdf5Field field) {
  g_auto(KsHandle) type = ks_hdf5_field_get_type(field), space = H5Dget_space(field.data);
  H5T_class_t class = H5Tget_class(type);
  gboolean is_plain = class == H5T_INTEGER || class == H5T_FLOAT || class == H5T_ENUM ||
                      (class == H5T_STRING && H5Tget_size(type) <= LONGEST_FIXED_STRING);
  return is_plain && H5Sget_simple_extent_ndims(space) == 1
             ? MAX(H5Sget_simple_extent_npoints(space), -1)
             : -1;
}

/* Free with g_free(). */
static gpointer read_as(KsHdf5Field field, KsHandle type, gsize rows, GError **error) {
  const KsInput *input = field.file->input;
  if (ks_hdf5_field_count(field) != (gssize)rows) {
    g_autofree char *cause = g_strdup_printf("should be a list of %zu values", rows);
    ks_hdf5_fail(field.file, field.path, field.data < 0 ? "is missing" : cause, error);
    return NULL;
  }
  if (!ks_progress_check(input->context, "Reading", -1, error) ||
      !ks_data_check_room(input->name, rows, rows * (H5Tget_size(type) + STRING_BYTES), error))
    return NULL;
  g_autofree gpointer values = g_malloc0_n(rows + 1, H5Tget_size(type));
  g_auto(KsHandle) wrapped = ks_hdf5_field_wrap(field, type);
  if (rows == 0 || H5Dread(field.data, wrapped, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0)
    return g_steal_pointer(&values);
  ks_hdf5_fail(field.file, field.path, UNREADABLE, error);
  return NULL;
}

double *ks_hdf5_read_numbers(KsHdf5Field field, gsize rows, GError **error) {
  return read_as(field, H5T_NATIVE_DOUBLE, rows, error);
}

static KsHandle make_string_type(KsHandle stored) {
  KsHandle type = H5Tcopy(H5T_C_S1);
  H5Tset_size(type, H5Tis_variable_str(stored) > 0 ? H5T_VARIABLE : H5Tget_size(stored) + 1);
  H5Tset_cset(type, H5Tget_cset(stored));
  return type;
}

/* Frees what HDF5 allocated for it. */
static char *take_string(KsHandle type, gboolean is_variable, char *values, gsize index) {
  if (!is_variable)
    return ks_text_escape_bytes(values + index * H5Tget_size(type));
  char *own = ((char **)(gpointer)values)[index], *text = ks_text_escape_bytes(own ? own : "");
  H5free_memory(own);
  return text;
}

static gboolean read_strings(KsHdf5Field field, KsHandle stored, KsColumn *column, gsize rows,
                             GError **error) {
  g_auto(KsHandle) type = make_string_type(stored);
  g_autofree char *values = read_as(field, type, rows, error);
  if (!values)
    return FALSE;
  g_auto(KsLevels) levels = {0};
  gboolean is_variable = H5Tis_variable_str(type) > 0;
  column->codes = g_new(gint32, rows + 1);
  for (gsize row = 0; row < rows; row++) {
    g_autofree char *text = take_string(type, is_variable, values, row);
    column->codes[row] = *text ? ks_levels_add(&levels, text) : -1;
  }
  column->levels = ks_levels_steal(&levels);
  return TRUE;
}

static void make_flags(KsColumn *column, gsize rows) {
  column->levels = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(column->levels, g_strdup("False"));
  g_ptr_array_add(column->levels, g_strdup("True"));
  column->codes = g_new(gint32, rows + 1);
  for (gsize row = 0; row < rows; row++)
    column->codes[row] = column->numbers[row] != 0;
  g_clear_pointer(&column->numbers, g_free);
}

KsColumn *ks_hdf5_read_column(KsHdf5Field field, const char *name, gsize rows, GError **error) {
  g_autoptr(KsColumn) column = ks_column_new(name, KS_ROLE_EXTRA);
  g_auto(KsHandle) type = ks_hdf5_field_get_type(field);
  H5T_class_t class = H5Tget_class(type);
  if (class == H5T_STRING)
    return read_strings(field, type, column, rows, error) ? g_steal_pointer(&column) : NULL;
  if (class == H5T_INTEGER) {
    gboolean is_unsigned = H5Tget_sign(type) == H5T_SGN_NONE;
    g_autofree gint64 *integers =
        read_as(field, is_unsigned ? H5T_NATIVE_UINT64 : H5T_NATIVE_INT64, rows, error);
    if (!integers)
      return NULL;
    ks_column_set_integers(column, integers, is_unsigned, NULL, rows);
    return g_steal_pointer(&column);
  }
  if (!(column->numbers = ks_hdf5_read_numbers(field, rows, error)))
    return NULL;
  column->single = H5Tget_size(type) <= sizeof(float);
  if (class == H5T_ENUM && H5Tget_nmembers(type) == 2)
    make_flags(column, rows);
  return g_steal_pointer(&column);
}

void ks_column_spell_numbers(KsColumn *column, gsize rows) {
  if (column->codes)
    return;
  g_auto(KsLevels) levels = {0};
  gint32 *codes = g_new(gint32, rows + 1);
  for (gsize row = 0; row < rows; row++) {
    g_autofree char *text = ks_dataset_spell_cell(NULL, column, row);
    codes[row] = *text ? ks_levels_add(&levels, text) : -1;
  }
  column->codes = codes;
  column->levels = ks_levels_steal(&levels);
  g_clear_pointer(&column->numbers, g_free);
  g_clear_pointer(&column->cells, ks_cells_free);
}

GStrv ks_hdf5_read_texts(KsHandle object, const char *attribute) {
  g_auto(KsHandle) handle = H5Aopen(object, attribute, H5P_DEFAULT);
  g_auto(KsHandle) stored = H5Aget_type(handle), space = H5Aget_space(handle);
  hssize_t count = H5Sget_simple_extent_npoints(space);
  if (H5Tget_class(stored) != H5T_STRING || count < 1 || count > KS_MAXIMUM_COLUMNS ||
      H5Tget_size(stored) > LONGEST_FIXED_STRING)
    return NULL;
  g_auto(KsHandle) type = make_string_type(stored);
  g_autofree char *values = g_try_malloc0_n(count, H5Tget_size(type));
  if (!values || H5Aread(handle, type, values) < 0)
    return NULL;
  GStrv texts = g_new0(char *, count + 1);
  for (hssize_t i = 0; i < count; i++)
    texts[i] = take_string(type, H5Tis_variable_str(type) > 0, values, i);
  return texts;
}

gboolean ks_hdf5_read_pair(KsHandle object, const char *attribute, gsize pair[2]) {
  g_auto(KsHandle) handle = H5Aopen(object, attribute, H5P_DEFAULT), space = H5Aget_space(handle);
  gint64 values[2] = {-1, -1};
  if (H5Sget_simple_extent_npoints(space) == 2)
    H5Aread(handle, H5T_NATIVE_INT64, values);
  pair[0] = values[0];
  pair[1] = values[1];
  return values[0] >= 0 && values[1] >= 0;
}
