#include "datasets/readers/hdf5/hdf5-file.h"

#include "datasets/readers/hdf5/rehearsal.h"
#include "datasets/readers/local-file.h"
#include "datasets/readers/trial.h"
#include "datasets/table/size-limits.h"
#include "datasets/table/text.h"

#include <errno.h>
#include <lzf.h>

#define SIGNATURE "\x89HDF\r\n\x1a\n"
#define LZF_FILTER 32000
#define LARGEST_CHUNK (1U << 31)
#define LEADS_OUTSIDE                                                                              \
  "leads to another file, which is not followed. Save a copy that holds all its data"

gboolean ks_hdf5_has_signature(const KsInput *input) {
  return g_str_has_prefix(input->block, SIGNATURE);
}

/* h5py's filter. Its third setting is the size of a chunk. */
static size_t undo_lzf(unsigned flags, size_t count, const unsigned settings[], size_t size,
                       size_t *room, void **chunk) {
  size_t wanted = count >= 3 && settings[2] ? settings[2] : *room + 1;
  for (; flags & H5Z_FLAG_REVERSE && size > 0 && wanted <= LARGEST_CHUNK; wanted *= 2) {
    void *out = H5allocate_memory(wanted, TRUE);
    size_t length = out ? lzf_decompress(*chunk, (unsigned)size, out, (unsigned)wanted) : 0;
    gboolean needs_room = out && length == 0 && errno == E2BIG;
    H5free_memory(length ? *chunk : out);
    if (length) {
      *chunk = out;
      *room = wanted;
    }
    if (!needs_room)
      return length;
  }
  return 0;
}

void ks_hdf5_prepare(void) {
  /* After a damaged file, its tidying up at exit may print or hang. */
  H5dont_atexit();
  H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
  H5PLset_loading_state(0);
  H5Zregister(&(H5Z_class2_t){H5Z_CLASS_T_VERS, LZF_FILTER, 0, 1, "lzf", NULL, NULL, undo_lzf});
}

/* NOLINTNEXTLINE(readability-non-const-parameter): HDF5 sets the type. */
static herr_t refuse_link(const char *from, const char *group, const char *to, const char *object,
                          unsigned *flags, hid_t access, void *file) {
  ((KsHdf5File *)file)->obstacle = LEADS_OUTSIDE;
  return -1;
}

KsHdf5File *ks_hdf5_file_open(KsInput *input, GError **error) {
  if (!ks_hdf5_has_signature(input)) {
    ks_data_fail(error, KS_ERROR_DATA, "%s is not an HDF5 file", input->name);
    return NULL;
  }
  g_auto(KsLocalFile) local = {0};
  if (!ks_local_file_open(&local, input, error))
    return NULL;
  ks_hdf5_lock();
  ks_hdf5_prepare();
  g_autoptr(KsHdf5File) file = g_new(KsHdf5File, 1);
  *file = (KsHdf5File){input, H5I_INVALID_HID, H5Pcreate(H5P_LINK_ACCESS), NULL};
  H5Pset_elink_cb(file->link_access, refuse_link, file);
  if (!ks_input_try(input, local.path, ks_hdf5_rehearse,
                    "its groups or small arrays cannot be read", error))
    return NULL;
  file->root = ks_hdf5_open_path(local.path);
  if (file->root > 0)
    return g_steal_pointer(&file);
  ks_data_fail(error, KS_ERROR_DATA, "%s is damaged or cut short: HDF5 cannot open it",
               input->name);
  return NULL;
}

void ks_hdf5_file_close(KsHdf5File *file) {
  ks_handle_close(file->link_access);
  ks_handle_close(file->root);
  g_free(file);
  ks_hdf5_unlock();
}

static const char *find_obstacle(KsHandle data) {
  if (!ks_hdf5_is_self_contained(data))
    return LEADS_OUTSIDE;
  g_auto(KsHandle) creation = H5Dget_create_plist(data);
  for (int i = 0; i < H5Pget_nfilters(creation); i++)
    if (H5Zfilter_avail(H5Pget_filter2(creation, i, NULL, NULL, NULL, 0, NULL, NULL)) <= 0)
      return "is packed by a plug-in, such as Zstandard or Blosc. Save it with gzip or LZF";
  return NULL;
}

KsHandle ks_hdf5_open(KsHdf5File *file, KsHandle parent, const char *path) {
  if (parent < 0)
    return H5I_INVALID_HID;
  file->obstacle = NULL;
  KsHandle object = H5Oopen(parent, path, file->link_access);
  H5I_type_t type = object > 0 ? H5Iget_type(object) : H5I_BADID;
  if (type == H5I_GROUP || (type == H5I_DATASET && !(file->obstacle = find_obstacle(object))))
    return object;
  if (!file->obstacle && H5Lexists(parent, path, file->link_access) > 0)
    file->obstacle = "is damaged";
  ks_handle_close(object);
  return H5I_INVALID_HID;
}

static herr_t add_name(hid_t group, const char *name, const H5L_info_t *link, void *data) {
  GPtrArray *names = data;
  g_ptr_array_add(names, ks_text_escape_bytes(name));
  return names->len >= KS_MAXIMUM_COLUMNS;
}

GStrv ks_hdf5_list(KsHandle object) {
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  if (ks_hdf5_is_group(object))
    H5Literate(object, H5_INDEX_NAME, H5_ITER_INC, NULL, add_name, names);
  g_auto(KsHandle) type =
      object < 0 || ks_hdf5_is_group(object) ? H5I_INVALID_HID : H5Dget_type(object);
  for (int i = 0; type > 0 && H5Tget_class(type) == H5T_COMPOUND && i < H5Tget_nmembers(type);
       i++) {
    char *name = H5Tget_member_name(type, i);
    add_name(object, name ? name : "", NULL, names);
    H5free_memory(name);
  }
  return (GStrv)g_ptr_array_steal(names, NULL);
}

gboolean ks_hdf5_fail(const KsHdf5File *file, const char *path, const char *cause, GError **error) {
  return ks_data_fail(error, KS_ERROR_DATA, "%s: “%s” %s.", file->input->name, path,
                      file->obstacle ? file->obstacle : cause);
}
