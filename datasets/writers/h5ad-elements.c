#include "datasets/writers/h5ad-elements.h"

static KsHandle new_string_type(void) {
  KsHandle type = H5Tcopy(H5T_C_S1);
  H5Tset_size(type, H5T_VARIABLE);
  H5Tset_cset(type, H5T_CSET_UTF8);
  return type;
}

/* A `count` of NULL makes it a single value. */
static void set_attribute(KsH5adPlace place, const char *name, KsHandle type, const hsize_t *count,
                          gconstpointer values) {
  if (H5Aexists(place.group, name) > 0)
    H5Adelete(place.group, name);
  g_auto(KsHandle) space = count ? H5Screate_simple(1, count, NULL) : H5Screate(H5S_SCALAR);
  g_auto(KsHandle) attribute = H5Acreate2(place.group, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
  *place.failed |=
      attribute < 0 || (!(count && *count == 0) && H5Awrite(attribute, type, values) < 0);
}

void ks_h5ad_set_text(KsH5adPlace place, const char *attribute, const char *text) {
  g_auto(KsHandle) type = new_string_type();
  set_attribute(place, attribute, type, NULL, &text);
}

void ks_h5ad_set_texts(KsH5adPlace place, const char *attribute, const GPtrArray *texts) {
  g_auto(KsHandle) type = new_string_type();
  hsize_t count = texts->len;
  set_attribute(place, attribute, type, &count, texts->pdata);
}

static void set_encoding(KsH5adPlace place, const char *encoding, const char *version) {
  ks_h5ad_set_text(place, "encoding-type", encoding);
  ks_h5ad_set_text(place, "encoding-version", version);
}

KsH5adPlace ks_h5ad_enter(KsH5adPlace parent, const char *name, const char *encoding,
                          const char *version) {
  H5L_info_t link;
  if (H5Lget_info(parent.group, name, &link, H5P_DEFAULT) >= 0)
    return (KsH5adPlace){link.type == H5L_TYPE_HARD ? H5Gopen2(parent.group, name, H5P_DEFAULT)
                                                    : H5I_INVALID_HID,
                         parent.failed};
  KsH5adPlace place = {H5Gcreate2(parent.group, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT),
                       parent.failed};
  set_encoding(place, encoding, version);
  return place;
}

void ks_h5ad_write_array(KsH5adPlace place, const char *name, KsHandle type, gconstpointer values,
                         gsize rows, gsize columns) {
  g_auto(KsHandle) space = H5Screate_simple(columns ? 2 : 1, (hsize_t[]){rows, columns}, NULL);
  g_auto(KsH5adPlace) array = {
      H5Dcreate2(place.group, name, type, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT),
      place.failed};
  *place.failed |=
      rows > 0 && H5Dwrite(array.group, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) < 0;
  set_encoding(array, H5Tget_class(type) == H5T_STRING ? "string-array" : "array", "0.2.0");
}

void ks_h5ad_write_strings(KsH5adPlace place, const char *name, const GPtrArray *texts) {
  g_auto(KsHandle) type = new_string_type();
  ks_h5ad_write_array(place, name, type, texts->pdata, texts->len, 0);
}

void ks_h5ad_write_categories(KsH5adPlace place, const char *name, const GPtrArray *categories,
                              const gint32 *codes, gsize rows) {
  g_auto(KsH5adPlace) column = ks_h5ad_enter(place, name, "categorical", "0.2.0");
  /* NumPy's boolean, as h5py stores it. */
  g_auto(KsHandle) flag = H5Tenum_create(H5T_NATIVE_INT8);
  H5Tenum_insert(flag, "FALSE", &(gint8){0});
  H5Tenum_insert(flag, "TRUE", &(gint8){1});
  set_attribute(column, "ordered", flag, NULL, &(gint8){0});
  ks_h5ad_write_strings(column, "categories", categories);
  ks_h5ad_write_array(column, "codes", H5T_NATIVE_INT32, codes, rows, 0);
}

void ks_h5ad_write_matrix(KsH5adPlace place, const char *name, const KsMatrix *matrix) {
  if (!ks_matrix_is_sparse(matrix)) {
    ks_h5ad_write_array(place, name, H5T_NATIVE_FLOAT, matrix->values, matrix->rows,
                        matrix->columns);
    return;
  }
  g_auto(KsH5adPlace) group = ks_h5ad_enter(place, name, "csr_matrix", "0.1.0");
  set_attribute(group, "shape", H5T_NATIVE_INT64, &(hsize_t){2},
                (gint64[]){(gint64)matrix->rows, (gint64)matrix->columns});
  g_autofree gint32 *starts = g_new(gint32, matrix->rows + 1);
  for (gsize i = 0; i <= matrix->rows; i++)
    starts[i] = (gint32)matrix->starts[i];
  gsize count = ks_matrix_count_entries(matrix);
  ks_h5ad_write_array(group, "data", H5T_NATIVE_FLOAT, matrix->values, count, 0);
  ks_h5ad_write_array(group, "indices", H5T_NATIVE_INT32, matrix->indices, count, 0);
  ks_h5ad_write_array(group, "indptr", H5T_NATIVE_INT32, starts, matrix->rows + 1, 0);
}
