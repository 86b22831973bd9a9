#include "datasets/readers/hdf5/hdf5-matrices.h"

#include "datasets/table/matrix-builder.h"
#include "datasets/table/size-limits.h"

#include <math.h>

#define SLAB_VALUES (1 << 21)

gboolean ks_hdf5_get_dense_shape(KsHdf5Field field, gsize shape[2]) {
  g_auto(KsHandle) type = ks_hdf5_field_get_type(field), space = H5Dget_space(field.data);
  gboolean is_array = H5Tget_class(type) == H5T_ARRAY && H5Tget_array_ndims(type) == 1;
  g_auto(KsHandle) element = is_array ? H5Tget_super(type) : H5Tcopy(type);
  H5T_class_t class = H5Tget_class(element);
  hsize_t sizes[2] = {0, 0};
  if ((class != H5T_INTEGER && class != H5T_FLOAT && class != H5T_ENUM) ||
      H5Sget_simple_extent_ndims(space) != 2 - is_array)
    return FALSE;
  H5Sget_simple_extent_dims(space, sizes, NULL);
  if (is_array)
    H5Tget_array_dims2(type, sizes + 1);
  shape[0] = sizes[0];
  shape[1] = sizes[1];
  return TRUE;
}

/* Whole chunks, so that none is unpacked twice. */
static gsize choose_height(KsHandle data, gsize width) {
  g_auto(KsHandle) creation = H5Dget_create_plist(data);
  hsize_t chunk[2] = {1, 1};
  if (H5Pget_layout(creation) == H5D_CHUNKED)
    H5Pget_chunk(creation, 2, chunk);
  return MAX(chunk[0], 1) * MAX(SLAB_VALUES / MAX(width, 1) / MAX(chunk[0], 1), 1);
}

/* Reads the first `rows` rows, a slab at a time, so that it can be cancelled. */
static gboolean read_rows(KsHdf5Field field, KsHandle element, gsize rows, gsize width,
                          gpointer out, GError **error) {
  g_auto(KsHandle) stored = ks_hdf5_field_get_type(field), space = H5Dget_space(field.data);
  g_auto(KsHandle) type = H5Tget_class(stored) == H5T_ARRAY
                              ? H5Tarray_create2(element, 1, (hsize_t[]){width})
                              : H5Tcopy(element);
  g_auto(KsHandle) wrapped = ks_hdf5_field_wrap(field, type);
  for (gsize first = 0, height = choose_height(field.data, width); first < rows; first += height) {
    if (!ks_progress_check(field.file->input->context, "Reading", (double)first / (double)rows,
                           error))
      return FALSE;
    const hsize_t start[] = {first, 0}, count[] = {MIN(height, rows - first), width};
    g_auto(KsHandle) slab = H5Screate_simple(H5Sget_simple_extent_ndims(space), count, NULL);
    if (H5Sselect_hyperslab(space, H5S_SELECT_SET, start, NULL, count, NULL) < 0 ||
        H5Dread(field.data, wrapped, slab, space, H5P_DEFAULT,
                (char *)out + first * width * H5Tget_size(element)) < 0)
      return ks_hdf5_fail(field.file, field.path, "is damaged or cut short", error);
  }
  return TRUE;
}

static gboolean check_size(KsHdf5Field field, gsize rows, double cells, gsize cell_bytes,
                           GError **error) {
  const char *name = field.file->input->name;
  if (rows > KS_MAXIMUM_ROWS || cells > KS_MAXIMUM_CELLS)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE,
                        "%s: “%s” passes the limit of %d rows or %d values", name, field.path,
                        KS_MAXIMUM_ROWS, KS_MAXIMUM_CELLS);
  return ks_data_check_room(name, rows, (gsize)cells * cell_bytes, error);
}

static gboolean measure_dense(KsHdf5Field field, gsize shape[2], gsize cell_bytes, GError **error) {
  if (!ks_hdf5_get_dense_shape(field, shape) || shape[0] == 0 || shape[1] == 0)
    return ks_hdf5_fail(field.file, field.path, "is not a matrix of numbers, or is empty", error);
  return check_size(field, shape[0], (double)shape[0] * (double)shape[1], cell_bytes, error);
}

KsMatrix *ks_hdf5_read_dense(KsHdf5Field field, GError **error) {
  gsize shape[2] = {0, 0};
  g_autoptr(KsMatrix) matrix =
      measure_dense(field, shape, sizeof(float), error) ? ks_matrix_new(shape[0], shape[1]) : NULL;
  return matrix && read_rows(field, H5T_NATIVE_FLOAT, shape[0], shape[1], matrix->values, error)
             ? g_steal_pointer(&matrix)
             : NULL;
}

KsDense *ks_hdf5_read_coordinates(KsHdf5Field field, GError **error) {
  gsize shape[2] = {0, 0};
  g_autoptr(KsDense) dense =
      measure_dense(field, shape, sizeof(double), error) ? ks_dense_new(shape[0], shape[1]) : NULL;
  return dense && read_rows(field, H5T_NATIVE_DOUBLE, shape[0], shape[1], dense->values, error)
             ? g_steal_pointer(&dense)
             : NULL;
}

static gboolean read_entries(KsHdf5Field group, const char *name, KsHandle element, gsize count,
                             gpointer out, GError **error) {
  g_auto(KsHandle) data = ks_hdf5_open(group.file, group.data, name);
  g_autofree char *path = g_strconcat(group.path, "/", name, NULL);
  KsHdf5Field field = {group.file, data, NULL, path};
  if (ks_hdf5_field_count(field) < (gssize)count)
    return ks_hdf5_fail(group.file, path, "is missing, or is shorter than its matrix needs", error);
  return read_rows(field, element, count, 1, out, error);
}

static gboolean check_entries(KsHdf5Field group, const KsMatrix *matrix, GError **error) {
  gboolean is_outside = FALSE, is_infinite = FALSE;
  gsize count = ks_matrix_count_entries(matrix);
  for (gsize k = 0; k < count; k++) {
    is_outside |= matrix->indices[k] >= matrix->columns;
    is_infinite |= fabsf(matrix->values[k]) > G_MAXFLOAT;
  }
  return !(is_outside || is_infinite) ||
         ks_hdf5_fail(group.file, group.path,
                      is_outside
                          ? "is damaged: an entry lies outside its shape"
                          : "holds a value that is infinite, or too large for single precision",
                      error);
}

KsMatrix *ks_hdf5_read_sparse(KsHdf5Field group, const gsize shape[2], GError **error) {
  gsize rows = shape[0];
  if (!check_size(group, MAX(rows, shape[1]), (double)rows, 2 * sizeof(gsize), error))
    return NULL;
  g_autofree gint64 *starts = g_new0(gint64, rows + 1);
  if (!read_entries(group, "indptr", H5T_NATIVE_INT64, rows + 1, starts, error))
    return NULL;
  gboolean rises = starts[0] == 0;
  for (gsize i = 0; i < rows; i++)
    rises &= starts[i] <= starts[i + 1];
  if (!rises) {
    ks_hdf5_fail(group.file, group.path, "is damaged: its “indptr” does not rise from 0", error);
    return NULL;
  }
  gsize count = starts[rows];
  if (!check_size(group, rows, (double)count, sizeof(float) + sizeof(guint32), error))
    return NULL;
  g_autoptr(KsMatrix) matrix = ks_matrix_new_sparse(rows, shape[1], count);
  for (gsize i = 0; i <= rows; i++)
    matrix->starts[i] = starts[i];
  /* As signed numbers, since HDF5 would turn a negative one into 0. */
  if (!read_entries(group, "indices", H5T_NATIVE_INT32, count, matrix->indices, error) ||
      !read_entries(group, "data", H5T_NATIVE_FLOAT, count, matrix->values, error) ||
      !check_entries(group, matrix, error))
    return NULL;
  ks_matrix_order_entries(matrix);
  return g_steal_pointer(&matrix);
}
