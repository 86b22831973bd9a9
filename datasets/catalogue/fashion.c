/* Fashion-MNIST: a pair of IDX files for the training set, and a pair for the test set. */
#include "datasets/catalogue/sources.h"
#include "datasets/readers/arrays/idx-file.h"
#include "datasets/table/build.h"

#include <string.h>

#define SIDE 28
#define PIXELS ((gsize)SIDE * SIDE)
#define TRAINING_ROWS 60000

static const char *const garments[] = {"T-shirt/top", "Trouser", "Pullover", "Dress", "Coat",
                                       "Sandal",      "Shirt",   "Sneaker",  "Bag",   "Ankle boot"};

const KsPackage ks_fashion_package = {
    "dataset-fashion-mnist",
    "datasets/fashion-mnist",
    (const char *const[]){"train-images-idx3-ubyte.gz", "train-labels-idx1-ubyte.gz",
                          "t10k-images-idx3-ubyte.gz", "t10k-labels-idx1-ubyte.gz", NULL},
};

static void take_pixels(const guint8 *bytes, gsize offset, gsize size, gpointer data) {
  float *pixels = (float *)data + offset;
  for (gsize k = 0; k < size; k++)
    pixels[k] = (float)bytes[k] / 255;
}

static void take_labels(const guint8 *bytes, gsize offset, gsize size, gpointer data) {
  gint32 *codes = (gint32 *)data + offset;
  for (gsize k = 0; k < size; k++)
    codes[k] = bytes[k];
}

static gboolean read_part(const char *path, const gsize shape[KS_IDX_MAXIMUM_RANK], KsIdxFunc take,
                          gpointer data, KsContext *context, GError **error) {
  g_autoptr(KsInput) input = ks_input_open(path, context, error);
  KsIdxHeader header;
  if (!input || !ks_idx_read_header(input, &header, error))
    return FALSE;
  if (header.type != KS_ELEMENT_UINT8 || memcmp(header.shape, shape, sizeof header.shape) != 0)
    return ks_data_fail(error, KS_ERROR_DATA, "%s does not hold the %zu %s of Fashion-MNIST",
                        input->name, shape[0], shape[1] ? "images" : "labels");
  return ks_idx_read_body(input, &header, take, data, error);
}

static gboolean read_pair(char *const *paths, gsize first, gsize rows, KsDataset *dataset,
                          KsContext *context, GError **error) {
  gint32 *codes = ks_dataset_find_role(dataset, KS_ROLE_LABEL)->codes + first;
  if (!read_part(paths[0], (gsize[KS_IDX_MAXIMUM_RANK]){rows, SIDE, SIDE}, take_pixels,
                 dataset->matrix->values + first * PIXELS, context, error) ||
      !read_part(paths[1], (gsize[KS_IDX_MAXIMUM_RANK]){rows}, take_labels, codes, context, error))
    return FALSE;
  for (gsize row = 0; row < rows; row++)
    if (codes[row] >= (gint32)G_N_ELEMENTS(garments)) {
      g_autofree char *name = g_filename_display_name(paths[1]);
      return ks_data_fail(error, KS_ERROR_DATA, "%s, label %zu: %d is not a class from 0 to 9",
                          name, row + 1, codes[row]);
    }
  return TRUE;
}

KsDataset *ks_load_fashion(const KsCatalogueEntry *entry, guint64 seed, KsContext *context,
                           GError **error) {
  g_auto(GStrv) paths = ks_package_find(entry->package, error);
  if (!paths ||
      !ks_data_check_room(entry->title, entry->rows, entry->rows * PIXELS * sizeof(float), error))
    return NULL;
  g_autoptr(KsDataset) dataset = ks_dataset_new(entry->title, entry->rows, KS_SCALE_NONE);
  dataset->matrix = ks_matrix_new(entry->rows, PIXELS);
  ks_dataset_set_image(dataset, (KsImageShape){SIDE, SIDE, .ink_is_high = TRUE, .high = 1});
  KsColumn *label = ks_dataset_add_column(dataset, "garment", KS_ROLE_LABEL);
  label->codes = g_new0(gint32, entry->rows);
  label->levels = g_ptr_array_new_with_free_func(g_free);
  for (gsize i = 0; i < G_N_ELEMENTS(garments); i++)
    g_ptr_array_add(label->levels, g_strdup(garments[i]));
  if (!read_pair(paths, 0, TRAINING_ROWS, dataset, context, error) ||
      !read_pair(paths + 2, TRAINING_ROWS, entry->rows - TRAINING_ROWS, dataset, context, error))
    return NULL;
  ks_dataset_split_at(dataset, TRAINING_ROWS);
  return g_steal_pointer(&dataset);
}
