#include "datasets/writers/h5ad.h"

#include "datasets/filter/filter.h"
#include "datasets/readers/hdf5/h5ad-frames.h"
#include "datasets/readers/trial.h"
#include "datasets/table/text.h"
#include "datasets/writers/file.h"
#include "datasets/writers/h5ad-elements.h"
#include "engine/core/fit.h"

#include <glib/gstdio.h>
#include <math.h>

typedef struct {
  const KsSplit *split;
  const KsDataset *dataset;
  guint32 *rows;
  gsize count;
  KsH5adPlace root;
} Writing;

static gboolean is_feature(const Writing *writing, const KsColumn *column) {
  return column->role == KS_ROLE_FEATURE && column != writing->split->read_label &&
         !writing->dataset->words;
}

/* A name that the group does not have yet. In HDF5, a slash would make a path of it. */
static char *name_anew(KsH5adPlace place, const char *wanted) {
  g_autofree char *stem =
      g_strdelimit(g_strdup(*wanted && !g_str_equal(wanted, ".") ? wanted : "column"), "/", '_');
  char *name = g_strdup(stem);
  for (int number = 2; H5Lexists(place.group, name, H5P_DEFAULT) > 0; number++) {
    g_free(name);
    name = g_strdup_printf("%s%d", stem, number);
  }
  return name;
}

static void write_text(const Writing *writing, KsH5adPlace table, const KsColumn *column,
                       const char *name) {
  g_autofree gint32 *codes = g_new(gint32, writing->count + 1);
  g_auto(KsLevels) levels = {0};
  for (guint k = 0; column && column->codes && k < column->levels->len; k++)
    ks_levels_add(&levels, column->levels->pdata[k]);
  for (gsize i = 0; i < writing->count; i++) {
    g_autofree char *text = column
                                ? ks_dataset_name_cell(writing->dataset, column, writing->rows[i])
                                : g_strdup(writing->dataset->documents[writing->rows[i]]);
    codes[i] = text ? ks_levels_add(&levels, text) : -1;
  }
  g_autoptr(GPtrArray) categories = ks_levels_steal(&levels);
  ks_h5ad_write_categories(table, name, categories, codes, writing->count);
}

static void write_numbers(const Writing *writing, KsH5adPlace table, const KsColumn *column,
                          const char *name) {
  g_autofree double *numbers = g_new(double, writing->dataset->rows);
  g_autofree gint64 *integers = g_new(gint64, writing->count + 1);
  ks_dataset_read_numbers(writing->dataset, column, numbers);
  gboolean are_whole = TRUE;
  for (gsize i = 0; i < writing->count; i++) {
    numbers[i] = numbers[writing->rows[i]];
    are_whole &= fabs(numbers[i]) < 0x1p53 && numbers[i] == rint(numbers[i]);
    integers[i] = are_whole ? (gint64)numbers[i] : 0;
  }
  ks_h5ad_write_array(table, name, are_whole ? H5T_NATIVE_INT64 : H5T_NATIVE_DOUBLE,
                      are_whole ? (gpointer)integers : numbers, writing->count, 0);
}

/* Ids and classes are not quantities, and a double could lose their digits. */
static gboolean is_text(const Writing *writing, const KsColumn *column) {
  return column->codes || (column == writing->split->label && writing->split->labels->classes) ||
         (column->cells && column->extent.whole &&
          fmax(-column->extent.minimum, column->extent.maximum) >= 0x1p53);
}

/* Appends the columns from `first` on to those in `order`. */
static void write_columns(const Writing *writing, KsH5adPlace table, guint first,
                          const KsColumn *index, GPtrArray *order) {
  for (guint k = first; k < writing->dataset->columns->len; k++) {
    const KsColumn *column = writing->dataset->columns->pdata[k];
    if (column == index || column->role == KS_ROLE_LISTS || is_feature(writing, column))
      continue;
    char *name = name_anew(table, column->name);
    g_ptr_array_add(order, name);
    (is_text(writing, column) ? write_text : write_numbers)(writing, table, column, name);
  }
  ks_h5ad_set_texts(table, "column-order", order);
}

static KsH5adPlace start_table(KsH5adPlace root, const char *name, const GPtrArray *index) {
  KsH5adPlace table = ks_h5ad_enter(root, name, "dataframe", "0.2.0");
  g_autoptr(GPtrArray) none = g_ptr_array_new();
  ks_h5ad_set_text(table, "_index", "_index");
  ks_h5ad_set_texts(table, "column-order", none);
  ks_h5ad_write_strings(table, "_index", index);
  return table;
}

static void write_obs(const Writing *writing) {
  const KsDataset *dataset = writing->dataset;
  const KsColumn *index = ks_dataset_find_role(dataset, KS_ROLE_NAME);
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free),
                       order = g_ptr_array_new_with_free_func(g_free);
  for (gsize i = 0; i < writing->count; i++) {
    char *name = index ? ks_dataset_name_cell(dataset, index, writing->rows[i]) : NULL;
    g_ptr_array_add(names, name ? name : g_strdup_printf("%u", writing->rows[i] + 1));
  }
  g_auto(KsH5adPlace) table = start_table(writing->root, "obs", names);
  if (dataset->documents && !ks_dataset_find_role(dataset, KS_ROLE_TEXT)) {
    g_ptr_array_add(order, g_strdup("text"));
    write_text(writing, table, NULL, "text");
  }
  write_columns(writing, table, 0, index == writing->split->read_label ? NULL : index, order);
}

/* The features as they were read: those of the matrix, and then the table's. */
static void write_features(const Writing *writing) {
  const KsDataset *dataset = writing->dataset;
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free), apart = g_ptr_array_new();
  g_autofree KsColumn **owners = ks_dataset_list_owners(dataset);
  g_autofree gssize *places = g_new(gssize, dataset->matrix->columns + 1);
  for (gsize k = 0; k < dataset->matrix->columns; k++) {
    places[k] = !owners[k] || is_feature(writing, owners[k]) ? (gssize)names->len : -1;
    if (places[k] >= 0)
      g_ptr_array_add(names, owners[k]        ? g_strdup(owners[k]->name)
                             : dataset->words ? g_strdup(dataset->words[k])
                                              : g_strdup_printf("feature%zu", k + 1));
  }
  g_autoptr(KsMatrix) stored =
      ks_matrix_select_rows(dataset->matrix, writing->rows, writing->count);
  ks_matrix_keep_columns(stored, places, names->len);
  for (guint k = 0; k < dataset->columns->len; k++) {
    KsColumn *column = dataset->columns->pdata[k];
    if (column->matrix_column >= 0 || !is_feature(writing, column))
      continue;
    g_ptr_array_add(apart, column);
    g_ptr_array_add(names, g_strdup(column->name));
  }
  G_GNUC_UNUSED g_auto(KsH5adPlace) table = start_table(writing->root, "var", names);
  if (apart->len == 0) {
    if (names->len > 0)
      ks_h5ad_write_matrix(writing->root, "X", stored);
    return;
  }
  g_autoptr(KsDense) all = ks_dense_new(writing->count, names->len);
  g_autofree double *numbers = g_new(double, dataset->rows);
  for (gsize k = 0; k < all->columns; k++) {
    if (k >= stored->columns)
      ks_dataset_read_numbers(dataset, apart->pdata[k - stored->columns], numbers);
    for (gsize i = 0; i < all->rows; i++)
      ks_dense_row(all, i)[k] =
          k < stored->columns ? ks_row_get(ks_matrix_row(stored, i), k) : numbers[writing->rows[i]];
  }
  ks_h5ad_write_array(writing->root, "X", H5T_NATIVE_DOUBLE, all->values, all->rows, all->columns);
}

/* `places` gives each of the data set's rows its row of the coordinates, from 1; or is NULL. */
static void write_coordinates(const Writing *writing, const char *wanted,
                              const KsDense *coordinates, const guint32 *places) {
  g_auto(KsH5adPlace) arrays = ks_h5ad_enter(writing->root, "obsm", "dict", "0.1.0");
  g_autoptr(KsDense) out = ks_dense_new(writing->count, coordinates->columns);
  for (gsize i = 0; i < out->rows; i++) {
    gsize place = places ? places[writing->rows[i]] : writing->rows[i] + 1;
    for (gsize k = 0; k < out->columns; k++)
      ks_dense_row(out, i)[k] =
          place > 0 && place <= coordinates->rows ? ks_dense_row(coordinates, place - 1)[k] : NAN;
  }
  g_autofree char *name = name_anew(arrays, wanted);
  ks_h5ad_write_array(arrays, name, H5T_NATIVE_DOUBLE, out->values, out->rows, out->columns);
}

static void write_panels(const Writing *writing, const GPtrArray *embeddings) {
  g_autofree guint32 *places = g_new0(guint32, writing->dataset->rows);
  for (guint32 point = 0; point < writing->split->points; point++)
    places[writing->split->source_rows[point]] = point + 1;
  for (guint i = 0; i < embeddings->len; i++) {
    const KsEmbedding *embedding = embeddings->pdata[i];
    g_autofree char *name = g_strdelimit(
        g_strconcat("X_", embedding->source ? "imported" : embedding->spec.method->name, NULL), "-",
        '_');
    write_coordinates(writing, name, embedding->coordinates, places);
  }
}

static void write_afresh(const Writing *writing) {
  ks_h5ad_set_text(writing->root, "encoding-type", "anndata");
  ks_h5ad_set_text(writing->root, "encoding-version", "0.1.0");
  write_obs(writing);
  write_features(writing);
  const GArray *stored = writing->dataset->stored_embeddings;
  for (guint i = 0; stored && i < stored->len; i++)
    write_coordinates(writing, g_array_index(stored, KsStoredEmbedding, i).name,
                      g_array_index(stored, KsStoredEmbedding, i).coordinates, NULL);
}

/* The file's own columns come first, and end in the features. */
static void add_to_copy(const Writing *writing) {
  g_auto(KsH5adPlace) table = ks_h5ad_enter(writing->root, "obs", "dataframe", "0.2.0");
  g_auto(GStrv) old = ks_hdf5_read_texts(table.group, "column-order");
  g_autoptr(GPtrArray) order = g_ptr_array_new_with_free_func(g_free);
  for (GStrv name = old; name && *name; name++)
    g_ptr_array_add(order, g_strdup(*name));
  guint first = writing->dataset->columns->len;
  while (first > 0 && ((KsColumn *)writing->dataset->columns->pdata[first - 1])->matrix_column < 0)
    first--;
  write_columns(writing, table, first, NULL, order);
}

/* The source may have been replaced since it was read, so its cells' names are compared. */
static gboolean can_be_copied(const Writing *writing) {
  const KsDataset *dataset = writing->dataset;
  if (g_strcmp0(dataset->reading.format, "h5ad") != 0 || writing->count != dataset->rows ||
      dataset->test_rows || dataset->words)
    return FALSE;
  g_autoptr(KsInput) input = ks_input_open(writing->split->options.source, NULL, NULL);
  g_autoptr(KsHdf5File) file = input && !input->is_folder && !ks_input_is_packed(input)
                                   ? ks_hdf5_file_open(input, NULL)
                                   : NULL;
  g_autoptr(KsColumn) index = file && H5Aexists(file->root, "encoding-type") > 0
                                  ? ks_frame_read_index(file, "obs", dataset->rows, NULL)
                                  : NULL;
  for (gsize row = 0; index && row < dataset->rows; row++) {
    g_autofree char *now = ks_dataset_spell_cell(dataset, index, row),
                    *then = ks_dataset_spell_cell(dataset, dataset->columns->pdata[0], row);
    if (!g_str_equal(now, then))
      return FALSE;
  }
  return index != NULL;
}

static gboolean fill(Writing *writing, const GPtrArray *embeddings, const char *draft,
                     GError **error) {
  gboolean copies = can_be_copied(writing), failed = FALSE;
  g_autoptr(GFile) source = g_file_new_for_path(writing->split->options.source),
                   copy = g_file_new_for_path(draft);
  if (copies &&
      !g_file_copy(source, copy, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, error))
    return FALSE;
  ks_hdf5_lock();
  ks_hdf5_prepare();
  KsHandle file = copies ? H5Fopen(draft, H5F_ACC_RDWR, H5P_DEFAULT)
                         : H5Fcreate(draft, H5F_ACC_EXCL, H5P_DEFAULT, H5P_DEFAULT);
  writing->root = (KsH5adPlace){file, &failed};
  (copies ? add_to_copy : write_afresh)(writing);
  write_panels(writing, embeddings);
  writing->root.failed = NULL;
  failed |= H5Fclose(file) < 0;
  ks_hdf5_unlock();
  return !failed ||
         ks_data_fail(error, KS_ERROR_DATA, "HDF5 could not write its draft in %s. Is there room?",
                      g_get_tmp_dir());
}

gboolean ks_h5ad_write(const KsSplit *split, const GPtrArray *embeddings, const char *path,
                       GError **error) {
  const KsDataset *dataset = split->dataset;
  g_autofree guint8 *passes =
      split->options.where ? ks_filter_run(dataset, split->options.where, NULL, NULL) : NULL;
  g_autofree guint32 *rows = g_new0(guint32, dataset->rows);
  Writing writing = {split, dataset, .rows = rows};
  for (guint32 row = 0; row < dataset->rows; row++)
    if (!ks_dataset_skips(dataset, row) && (!passes || passes[row]))
      rows[writing.count++] = row;
  /* HDF5 writes in any order, so it drafts the file in a folder that only this user can read. */
  g_autofree char *folder = g_dir_make_tmp("kernelscope-XXXXXX", error);
  if (!folder)
    return FALSE;
  g_autofree char *draft = g_build_filename(folder, "draft", NULL);
  g_autoptr(GMappedFile) mapped =
      fill(&writing, embeddings, draft, error) ? g_mapped_file_new(draft, FALSE, error) : NULL;
  g_unlink(draft);
  g_rmdir(folder);
  return mapped && ks_file_save(path, g_mapped_file_get_contents(mapped),
                                g_mapped_file_get_length(mapped), error);
}
