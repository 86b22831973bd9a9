/* AnnData's files, as Scanpy writes them:
 * https://anndata.readthedocs.io/en/latest/fileformat-prose.html */
#include "datasets/checks/cell-labels.h"
#include "datasets/readers/hdf5/h5ad-frames.h"
#include "datasets/readers/hdf5/hdf5-matrices.h"
#include "datasets/readers/hdf5/tenx-hdf5.h"
#include "datasets/readers/reader.h"
#include "datasets/table/size-limits.h"
#include "datasets/table/text.h"
#include "engine/routines/neighbours/graph.h"

#define MOST_PICTURE_AXES 3
#define MOST_EMBEDDINGS 50

static const KsNoteKind other_arrays = {"array", NULL, "array", "read another", FALSE};

/* `X`, `raw`, `layers/NAME` or `obsm/NAME`. */
typedef struct {
  KsHdf5Field field;
  const char *names; /* The path of the table that names its columns, or NULL. */
  gsize shape[2];
  gboolean is_sparse, is_by_columns;
} Array;

static void clear_array(Array *array) {
  ks_handle_close(array->field.data);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Array, clear_array)

static gboolean measure_sparse(Array *array) {
  KsHandle group = array->field.data;
  g_auto(GStrv) form = ks_hdf5_read_texts(group, "encoding-type");
  form = form ? form : ks_hdf5_read_texts(group, "h5sparse_format");
  array->is_sparse = TRUE;
  array->is_by_columns = form && g_str_has_prefix(form[0], "csc");
  return form && g_str_has_prefix(form[0], "cs") &&
         (ks_hdf5_read_pair(group, "shape", array->shape) ||
          ks_hdf5_read_pair(group, "h5sparse_shape", array->shape));
}

/* Whether there is such a matrix. `name` must outlast the array. */
static gboolean open_array(KsHdf5File *file, const char *name, Array *array) {
  gboolean is_raw = g_str_equal(name, "raw"), is_obsm = g_str_has_prefix(name, "obsm/");
  *array = (Array){{file, ks_hdf5_open(file, file->root, is_raw ? "raw/X" : name), NULL, name},
                   .names = is_raw    ? "raw/var"
                            : is_obsm ? NULL
                                      : "var"};
  /* Before version 0.7. */
  if (array->field.data < 0 && !file->obstacle && (is_raw || is_obsm)) {
    array->field.data = ks_hdf5_open(file, file->root, is_raw ? "raw.X" : "obsm");
    array->field.member = is_raw ? NULL : name + strlen("obsm/");
    array->names = is_raw ? "raw.var" : NULL;
  }
  return ks_hdf5_is_group(array->field.data) ? measure_sparse(array)
                                             : ks_hdf5_get_dense_shape(array->field, array->shape);
}

/* One that cannot be opened is listed, so that choosing it gives the cause. */
static void offer(KsHdf5File *file, GPtrArray *names, char *name) {
  g_auto(Array) array = {0};
  if (open_array(file, name, &array) || file->obstacle)
    g_ptr_array_add(names, name);
  else
    g_free(name);
}

static GPtrArray *list_arrays(KsHdf5File *file) {
  GPtrArray *names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  if (H5Lexists(file->root, "X", file->link_access) > 0) {
    g_auto(KsHandle) object = ks_hdf5_open(file, file->root, "X");
    g_auto(GStrv) form = ks_hdf5_read_texts(object, "encoding-type");
    if (!form || !g_str_equal(form[0], "null"))
      g_ptr_array_add(names, g_strdup("X"));
  }
  offer(file, names, g_strdup("raw"));
  for (const char *const *group = (const char *const[]){"layers", "obsm", NULL}; *group; group++) {
    g_auto(KsHandle) object = ks_hdf5_open(file, file->root, *group);
    g_auto(GStrv) members = ks_hdf5_list(object);
    for (GStrv member = members; *member; member++)
      offer(file, names, g_strconcat(*group, "/", *member, NULL));
  }
  return names;
}

/* By its path, or else by its own name in any letter case. */
static const char *choose_array(const KsInput *input, const GPtrArray *names, const char *wanted,
                                GError **error) {
  wanted = g_strcmp0(wanted, "raw/X") == 0 || g_strcmp0(wanted, "raw.X") == 0 ? "raw" : wanted;
  for (int is_loose = 0; is_loose < 2; is_loose++)
    for (guint i = 0; i < names->len; i++) {
      const char *name = names->pdata[i], *own = strchr(name, '/') ? strchr(name, '/') + 1 : name;
      if (!wanted ||
          (is_loose ? ks_text_equal_any_case(own, wanted) || ks_text_equal_any_case(name, wanted)
                    : g_str_equal(name, wanted)))
        return name;
    }
  g_autofree char *list = ks_text_list(names);
  if (names->len == 0)
    ks_data_fail(error, KS_ERROR_DATA,
                 "%s has no matrix: “X”, “raw”, “layers” and “obsm” are all empty", input->name);
  else
    ks_data_fail(error, KS_ERROR_DATA, "%s has no array “%s”. Choose one (--array) of %s.",
                 input->name, wanted, list);
  return NULL;
}

static KsMatrix *read_matrix(const Array *array, GError **error) {
  const KsInput *input = array->field.file->input;
  if (array->shape[0] == 0 || array->shape[1] == 0) {
    ks_hdf5_fail(array->field.file, array->field.path, "is empty", error);
    return NULL;
  }
  if (array->shape[1] > KS_MAXIMUM_COLUMNS) {
    ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s: “%s” has %zu features, more than the limit of %d",
                 input->name, array->field.path, array->shape[1], KS_MAXIMUM_COLUMNS);
    return NULL;
  }
  if (!array->is_sparse)
    return ks_hdf5_read_dense(array->field, error);
  if (!array->is_by_columns)
    return ks_hdf5_read_sparse(array->field, array->shape, error);
  g_autoptr(KsMatrix) columns =
      ks_hdf5_read_sparse(array->field, (gsize[]){array->shape[1], array->shape[0]}, error);
  return columns && ks_data_check_room(input->name, array->shape[0], ks_matrix_size(columns), error)
             ? ks_graph_transpose(columns)
             : NULL;
}

static gboolean add_columns(KsDataset *dataset, const Array *array, GError **error) {
  KsHdf5File *file = array->field.file;
  KsColumn *cells = ks_frame_read_index(file, "obs", dataset->rows, error);
  if (!cells)
    return FALSE;
  g_ptr_array_add(dataset->columns, cells);
  cells->role = KS_ROLE_NAME;
  if (g_str_equal(cells->name, "_index"))
    memmove(cells->name, cells->name + 1, strlen(cells->name));
  if (!ks_frame_add_columns(file, dataset, error))
    return FALSE;
  ks_dataset_pick_cell_label(dataset);
  g_autoptr(KsColumn) genes =
      array->names ? ks_frame_read_index(file, array->names, array->shape[1], error) : NULL;
  ks_dataset_name_matrix(dataset, genes);
  return genes || !array->names;
}

static gboolean add_embeddings(KsHdf5File *file, KsDataset *dataset, const GPtrArray *names,
                               GError **error) {
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  for (guint i = 0; i < names->len && found->len < MOST_EMBEDDINGS; i++) {
    char *name = names->pdata[i];
    g_auto(Array) array = {0};
    if (!g_str_has_prefix(name, "obsm/") || !open_array(file, name, &array) || array.is_sparse ||
        array.shape[0] != dataset->rows || array.shape[1] < 2 || array.shape[1] > MOST_PICTURE_AXES)
      continue;
    g_autoptr(KsDense) coordinates = ks_hdf5_read_coordinates(array.field, error);
    if (!coordinates)
      return FALSE;
    g_ptr_array_add(found, name + strlen("obsm/"));
    ks_dataset_add_embedding(dataset, name + strlen("obsm/"), coordinates);
  }
  g_autofree char *list = ks_text_list(found);
  if (found->len > 0)
    ks_notes_add(dataset->notes, "Stored coordinates can be added as a panel: %s.", list);
  return TRUE;
}

static KsDataset *read_array(KsHdf5File *file, const GPtrArray *names, const char *name,
                             GError **error) {
  g_auto(Array) array = {0};
  if (!open_array(file, name, &array)) {
    ks_hdf5_fail(file, name, "is damaged, or is not a matrix of numbers", error);
    return NULL;
  }
  g_autofree char *base_name = g_path_get_basename(file->input->name);
  g_autoptr(KsDataset) dataset = ks_dataset_new(base_name, array.shape[0], KS_SCALE_NONE);
  dataset->reading.part = g_strdup(name);
  dataset->reading.format = ks_reader_h5ad.name;
  return (dataset->matrix = read_matrix(&array, error)) && add_columns(dataset, &array, error) &&
                 add_embeddings(file, dataset, names, error)
             ? g_steal_pointer(&dataset)
             : NULL;
}

static KsDataset *read_h5ad(KsInput *input, const KsImport *import, GError **error) {
  g_autoptr(KsHdf5File) file = ks_hdf5_file_open(input, error);
  if (!file)
    return NULL;
  if (H5Lexists(file->root, "obs", file->link_access) <= 0)
    return ks_tenx_hdf5_read(file, import, error);
  g_autoptr(GPtrArray) names = list_arrays(file);
  const char *name = choose_array(input, names, import->array, error);
  KsDataset *dataset = name ? read_array(file, names, name, error) : NULL;
  if (!dataset || import->array || names->len == 1)
    return dataset;
  g_ptr_array_remove_index(names, 0);
  g_autofree char *list = ks_text_list(names);
  ks_notes_report(dataset->notes, &other_arrays, NULL, NULL, "“%s” is read. There is also %s.",
                  dataset->reading.part, list);
  return dataset;
}

static GStrv list_parts(KsInput *input, GError **error) {
  g_autoptr(KsHdf5File) file = ks_hdf5_file_open(input, error);
  if (!file)
    return NULL;
  if (H5Lexists(file->root, "obs", file->link_access) <= 0)
    return ks_tenx_hdf5_list(file);
  g_autoptr(GPtrArray) names = list_arrays(file);
  return (GStrv)g_ptr_array_steal(names, NULL);
}

/* The first block does not tell the two formats apart, so either reader reads both. */
const KsReader ks_reader_h5ad = {
    .name = "h5ad",
    .title = "AnnData",
    .choices = KS_CHOOSES_ARRAY,
    .knows_roles = TRUE,
    .recognises = ks_hdf5_has_signature,
    .read = read_h5ad,
    .list_parts = list_parts,
};

const KsReader ks_reader_10x = {
    .name = "10x",
    .title = "10x Genomics",
    .choices = KS_CHOOSES_ARRAY,
    .knows_roles = TRUE,
    .recognises = ks_hdf5_has_signature,
    .read = read_h5ad,
    .list_parts = list_parts,
};
