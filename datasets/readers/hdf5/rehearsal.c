#include "datasets/readers/hdf5/rehearsal.h"

#include <stdlib.h>

#define DEEPEST 6
#define MOST_OBJECTS 200000
#define MOST_NUMBER_BYTES (16 << 20)
#define MOST_OTHER_BYTES (1 << 30)

typedef struct {
  int depth;
  long *objects;
} Visit;

hid_t ks_hdf5_open_path(const char *path) {
  hid_t access = H5Pcreate(H5P_FILE_ACCESS);
  /* A notebook may have the file open, and some file systems have no locks. */
  H5Pset_file_locking(access, false, true);
  H5Pset_fclose_degree(access, H5F_CLOSE_STRONG);
  hid_t file = H5Fopen(path, H5F_ACC_RDONLY, access);
  H5Pclose(access);
  return file;
}

bool ks_hdf5_is_self_contained(hid_t data) {
  hid_t creation = H5Dget_create_plist(data);
  bool is_inside = H5Pget_layout(creation) != H5D_VIRTUAL && H5Pget_external_count(creation) <= 0;
  H5Pclose(creation);
  return is_inside;
}

/* The process soon ends, so strings are not freed. */
static void read_values(hid_t object, hid_t stored, hid_t space) {
  hid_t type = H5Tget_native_type(stored, H5T_DIR_DEFAULT);
  H5T_class_t class = H5Tget_class(stored);
  double bytes = (double)H5Sget_simple_extent_npoints(space) * (double)H5Tget_size(type);
  bool is_plain = class == H5T_INTEGER || class == H5T_FLOAT;
  void *values = bytes > 0 && bytes < (is_plain ? MOST_NUMBER_BYTES : MOST_OTHER_BYTES)
                     ? malloc((size_t)bytes)
                     : NULL;
  if (values && H5Iget_type(object) == H5I_ATTR)
    H5Aread(object, type, values);
  else if (values)
    H5Dread(object, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values);
  free(values);
  H5Tclose(type);
  H5Tclose(stored);
  H5Sclose(space);
}

static herr_t visit_attribute(hid_t object, const char *name, const H5A_info_t *info,
                              void *unused) {
  hid_t attribute = H5Aopen(object, name, H5P_DEFAULT);
  read_values(attribute, H5Aget_type(attribute), H5Aget_space(attribute));
  H5Aclose(attribute);
  return 0;
}

static herr_t visit(hid_t group, const char *name, const H5L_info_t *link, void *data) {
  const Visit *above = data;
  if (link && link->type != H5L_TYPE_HARD)
    return 0;
  hid_t object = H5Oopen(group, name, H5P_DEFAULT);
  H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_NATIVE, NULL, visit_attribute, NULL);
  if (H5Iget_type(object) == H5I_GROUP && above->depth < DEEPEST) {
    H5Literate(object, H5_INDEX_NAME, H5_ITER_INC, NULL, visit,
               &(Visit){above->depth + 1, above->objects});
  } else if (H5Iget_type(object) == H5I_DATASET && ks_hdf5_is_self_contained(object)) {
    /* This walks the index of the chunks. */
    H5Dget_storage_size(object);
    read_values(object, H5Dget_type(object), H5Dget_space(object));
  }
  H5Oclose(object);
  return ++*above->objects > MOST_OBJECTS;
}

void ks_hdf5_rehearse(const char *path) {
  long objects = 0;
  hid_t file = ks_hdf5_open_path(path);
  visit(file, "/", NULL, &(Visit){0, &objects});
  H5Fclose(file);
}
