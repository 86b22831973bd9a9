/* A Matrix Market file: a matrix by itself, or Cell Ranger's if its other files are beside it. */
#include "datasets/readers/cells/matrix-market.h"
#include "datasets/readers/cells/tenx-folder.h"
#include "datasets/readers/reader.h"
#include "datasets/table/build.h"
#include "datasets/table/size-limits.h"

static char *find_companion(const KsInput *input, KsTenxFile file) {
  g_auto(GStrv) paths = input->path ? ks_tenx_name_companions(input->path, file) : NULL;
  for (GStrv path = paths; path && *path; path++)
    if (g_file_test(*path, G_FILE_TEST_IS_REGULAR))
      return g_strdup(*path);
  return NULL;
}

static KsDataset *read_mtx(KsInput *input, const KsImport *import, GError **error) {
  g_autofree char *barcodes = find_companion(input, KS_TENX_BARCODES),
                  *features = find_companion(input, KS_TENX_FEATURES);
  if (barcodes && features) {
    g_autoptr(KsInput) second = ks_input_open(barcodes, input->context, error);
    g_autoptr(KsInput) third = second ? ks_input_open(features, input->context, error) : NULL;
    return third
               ? ks_tenx_read_files((KsInput *[]){input, second, third}, input->name, import, error)
               : NULL;
  }
  /* Cell Ranger's own mark, in a matrix that has lost its other files. */
  gboolean transposes = import->samples_in ? import->samples_in == KS_ORDER_COLUMNS
                                           : strstr(input->block, "\n%metadata_json") != NULL;
  KsMatrix *matrix = ks_matrix_market_read(input, transposes, TRUE, error);
  if (!matrix)
    return NULL;
  g_autofree char *name = g_path_get_basename(input->name);
  KsDataset *dataset = ks_dataset_new(name, matrix->rows, KS_SCALE_NONE);
  dataset->matrix = matrix;
  dataset->reading.samples_in = transposes ? KS_ORDER_COLUMNS : KS_ORDER_ROWS;
  if (!ks_matrix_is_sparse(matrix) && matrix->columns <= KS_MAXIMUM_COLUMNS)
    ks_dataset_add_numbered_features(dataset, "column", 1, matrix->columns);
  if (transposes && !import->samples_in)
    ks_notes_add(dataset->notes, "The matrix is Cell Ranger’s, so the samples are in columns. Its "
                                 "barcodes and features are not beside it.");
  return dataset;
}

const KsReader ks_reader_mtx = {
    .name = "mtx",
    .title = "Matrix Market",
    .choices = KS_CHOOSES_SAMPLES_IN,
    .reads_text = TRUE,
    .knows_roles = TRUE,
    .recognises = ks_matrix_market_recognises,
    .read = read_mtx,
};
