/* IDX files: images or rows, with the labels file that lies beside them, or labels alone. */
#include "datasets/readers/arrays/arrays.h"
#include "datasets/readers/arrays/idx-file.h"
#include "datasets/readers/reader.h"
#include "datasets/table/build.h"
#include "datasets/table/size-limits.h"

#include <math.h>
#include <string.h>

static void take_bytes(const guint8 *bytes, gsize offset, gsize size, gpointer data) {
  g_byte_array_append(data, bytes, size);
}

static double *read_labels(KsInput *input, const KsIdxHeader *header, GError **error) {
  gsize count = header->shape[0];
  if (count > KS_MAXIMUM_ROWS) {
    ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s has %zu rows; the limit is %d", input->name, count,
                 KS_MAXIMUM_ROWS);
    return NULL;
  }
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  if (!ks_idx_read_body(input, header, take_bytes, bytes, error))
    return NULL;
  g_autofree double *labels = g_new(double, count);
  ks_elements_convert(bytes->data, header->type, G_BIG_ENDIAN, count, labels);
  for (gsize row = 0; row < count; row++)
    if (isinf((float)labels[row])) {
      ks_data_fail(error, KS_ERROR_DATA, "%s, row %zu: the number is infinite or too large",
                   input->name, row + 1);
      return NULL;
    }
  return g_steal_pointer(&labels);
}

static KsDataset *read_labels_alone(KsInput *input, const KsIdxHeader *header, GError **error) {
  double *labels = read_labels(input, header, error);
  if (!labels)
    return NULL;
  g_autofree char *name = g_path_get_basename(input->name);
  KsDataset *dataset = ks_dataset_new(name, header->shape[0], KS_SCALE_NONE);
  dataset->has_header = TRUE;
  dataset->matrix = ks_matrix_new(dataset->rows, 0);
  ks_dataset_add_column(dataset, "label", KS_ROLE_FEATURE)->numbers = labels;
  return dataset;
}

/* From train-images-idx3-ubyte.gz to train-labels-idx1-ubyte.gz, packed or not. */
static char *find_labels_file(const char *path) {
  g_autofree char *folder = g_path_get_dirname(path), *base = g_path_get_basename(path);
  g_autoptr(GString) name = g_string_new(base);
  if (!g_string_replace(name, "images", "labels", 0))
    return NULL;
  g_string_replace(name, "idx3", "idx1", 0);
  static const char *const endings[] = {"", ".gz", ".bz2"};
  for (gsize i = 0; i < G_N_ELEMENTS(endings); i++)
    if (g_str_has_suffix(name->str, endings[i]))
      g_string_truncate(name, name->len - strlen(endings[i]));
  for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
    g_autofree char *labels = g_strconcat(folder, G_DIR_SEPARATOR_S, name->str, endings[i], NULL);
    if (g_file_test(labels, G_FILE_TEST_IS_REGULAR))
      return g_steal_pointer(&labels);
  }
  return NULL;
}

static gboolean add_labels(KsDataset *dataset, const char *path, KsContext *context,
                           GError **error) {
  g_autoptr(KsInput) input = ks_input_open(path, context, error);
  KsIdxHeader header;
  if (!input || !ks_idx_read_header(input, &header, error))
    return FALSE;
  if (header.rank != 1)
    return ks_data_fail(error, KS_ERROR_DATA, "%s is not a list of labels", input->name);
  if (header.shape[0] != dataset->rows)
    return ks_data_fail(error, KS_ERROR_DATA, "%s has %zu labels, but %s has %zu rows", input->name,
                        header.shape[0], dataset->name, dataset->rows);
  double *labels = read_labels(input, &header, error);
  if (!labels)
    return FALSE;
  ks_dataset_add_column(dataset, "label", KS_ROLE_LABEL)->numbers = labels;
  g_autofree char *name = g_filename_display_basename(path);
  ks_notes_add(dataset->notes, "The labels come from %s, beside it.", name);
  return TRUE;
}

/* Nobody asked for that file, so a fault in it does not keep the images from opening. */
static gboolean add_labels_beside(KsDataset *dataset, const KsInput *input, GError **error) {
  g_autofree char *path = input->path ? find_labels_file(input->path) : NULL;
  g_autoptr(GError) fault = NULL;
  if (!path || add_labels(dataset, path, input->context, &fault))
    return TRUE;
  if (fault->domain != KS_ERROR) {
    g_propagate_error(error, g_steal_pointer(&fault));
    return FALSE;
  }
  ks_notes_add(dataset->notes, "The labels file beside it is not used: %s.", fault->message);
  return TRUE;
}

typedef struct {
  KsInput *input;
  KsIdxHeader header;
} Source;

static gboolean load_array(const KsArray *array, KsArraySink *sink, gpointer data, GError **error) {
  Source *source = data;
  return ks_array_sink_add_input(sink, source->input, source->header.start, source->header.type,
                                 G_BIG_ENDIAN, error);
}

static KsDataset *read_idx(KsInput *input, const KsImport *import, GError **error) {
  Source source = {.input = input};
  if (!ks_idx_read_header(input, &source.header, error))
    return NULL;
  if (source.header.rank == 1)
    return read_labels_alone(input, &source.header, error);
  g_autoptr(GPtrArray) arrays = ks_arrays_new();
  KsArray *array = ks_arrays_add(arrays, "", KS_ARRAY_DENSE);
  array->rank = source.header.rank;
  memcpy(array->shape, source.header.shape, sizeof source.header.shape);
  g_autoptr(KsDataset) dataset = ks_arrays_read(
      &(KsArrayFile){.input = input, .arrays = arrays, .load = load_array, .data = &source},
      &(KsImport){.samples_in = KS_ORDER_ROWS}, error);
  if (!dataset || !add_labels_beside(dataset, input, error))
    return NULL;
  dataset->reading.samples_in = KS_ORDER_AUTO;
  return g_steal_pointer(&dataset);
}

const KsReader ks_reader_idx = {
    .name = "idx",
    .title = "IDX",
    .knows_roles = TRUE,
    .recognises = ks_idx_recognise,
    .read = read_idx,
};
