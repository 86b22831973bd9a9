#include "datasets/readers/hdf5/tenx-hdf5.h"

#include "datasets/readers/cells/tenx.h"
#include "datasets/readers/hdf5/hdf5-matrices.h"
#include "datasets/table/size-limits.h"
#include "datasets/table/text.h"

static const KsNoteKind other_genomes = {"array", NULL, "array", "read another genome", FALSE};

static GPtrArray *list_groups(KsHdf5File *file) {
  GPtrArray *found = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  g_auto(KsHandle) root = ks_hdf5_open(file, file->root, "/");
  g_auto(GStrv) names = ks_hdf5_list(root);
  for (GStrv name = names; *name; name++) {
    g_auto(KsHandle) group = ks_hdf5_open(file, root, *name);
    if (ks_hdf5_is_group(group) && H5Lexists(group, "barcodes", file->link_access) > 0)
      g_ptr_array_add(found, g_strdup(*name));
  }
  return found;
}

static KsColumn *read_names(KsHdf5Field group, const char *member, gsize rows, GError **error) {
  g_auto(KsHandle) data = ks_hdf5_open(group.file, group.data, member);
  g_autofree char *path = g_strconcat(group.path, "/", member, NULL);
  KsColumn *column =
      ks_hdf5_read_column((KsHdf5Field){group.file, data, NULL, path}, "barcode", rows, error);
  if (column)
    ks_column_spell_numbers(column, rows);
  return column;
}

/* As cells × features, which is how its compressed columns read as rows. */
static gboolean read_shape(KsHdf5Field group, gsize shape[2], GError **error) {
  g_auto(KsHandle) data = ks_hdf5_open(group.file, group.data, "shape");
  g_autofree char *path = g_strconcat(group.path, "/shape", NULL);
  g_autofree double *sizes =
      ks_hdf5_read_numbers((KsHdf5Field){group.file, data, NULL, path}, 2, error);
  for (int k = 0; sizes && k < 2; k++) {
    if (!(sizes[k] >= 0 && sizes[k] <= KS_MAXIMUM_ROWS))
      return ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s: “%s” must be from 0 to the limit of %d",
                          group.file->input->name, path, KS_MAXIMUM_ROWS);
    shape[1 - k] = (gsize)sizes[k];
  }
  return sizes != NULL;
}

static gboolean read_parts(KsHdf5Field group, KsTenx *parts, GError **error) {
  gsize shape[2] = {0, 0};
  gboolean has_types = H5Lexists(group.data, "features", group.file->link_access) > 0;
  return read_shape(group, shape, error) &&
         (parts->barcodes = read_names(group, "barcodes", shape[0], error)) &&
         (parts->names =
              read_names(group, has_types ? "features/name" : "gene_names", shape[1], error)) &&
         (!has_types ||
          (parts->types = read_names(group, "features/feature_type", shape[1], error))) &&
         (parts->counts = ks_hdf5_read_sparse(group, shape, error));
}

KsDataset *ks_tenx_hdf5_read(KsHdf5File *file, const KsImport *import, GError **error) {
  g_autoptr(GPtrArray) groups = list_groups(file);
  g_autofree char *list = ks_text_list(groups);
  guint chosen = 0;
  if (groups->len == 0) {
    ks_data_fail(error, KS_ERROR_DATA,
                 "Cannot read %s as data. This is an HDF5 file, but it is damaged or is neither "
                 "AnnData (.h5ad) nor a 10x matrix. Save its matrix as .npy, .npz or CSV.",
                 file->input->name);
    return NULL;
  }
  gboolean are_genomes = !g_str_equal(groups->pdata[0], "matrix");
  if (are_genomes && import->array &&
      !g_ptr_array_find_with_equal_func(groups, import->array, g_str_equal, &chosen)) {
    ks_data_fail(error, KS_ERROR_DATA, "%s has no genome “%s”. Choose one (--array) of %s.",
                 file->input->name, import->array, list);
    return NULL;
  }
  g_auto(KsHandle) group = ks_hdf5_open(file, file->root, groups->pdata[chosen]);
  g_auto(KsTenx) parts = {0};
  KsDataset *dataset =
      read_parts((KsHdf5Field){file, group, NULL, groups->pdata[chosen]}, &parts, error)
          ? ks_tenx_assemble(&parts, file->input->name, are_genomes ? NULL : import->array, error)
          : NULL;
  if (dataset && !dataset->reading.part)
    dataset->reading.part = g_strdup(groups->pdata[chosen]);
  if (dataset && groups->len > 1 && !import->array)
    ks_notes_report(dataset->notes, &other_genomes, NULL, NULL,
                    "Only the first genome is read, of %s.", list);
  return dataset;
}

GStrv ks_tenx_hdf5_list(KsHdf5File *file) {
  g_auto(KsHandle) data = ks_hdf5_open(file, file->root, "matrix/features/feature_type");
  KsHdf5Field field = {file, data, NULL, "feature_type"};
  gssize count = ks_hdf5_field_count(field);
  g_autoptr(KsColumn) types =
      count > 0 && count <= KS_MAXIMUM_ROWS ? ks_hdf5_read_column(field, "", count, NULL) : NULL;
  g_autoptr(GPtrArray) names =
      types && types->codes ? g_ptr_array_ref(types->levels) : list_groups(file);
  GStrv parts = g_new0(char *, names->len + 1);
  for (guint i = 0; i < names->len; i++)
    parts[i] = g_strdup(names->pdata[i]);
  return parts;
}
