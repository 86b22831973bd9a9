/* Cell Ranger's matrix.mtx, with the barcodes and features that lie beside it. */
#pragma once

#include "datasets/readers/input.h"
#include "datasets/table/dataset.h"

typedef enum { KS_TENX_MATRIX, KS_TENX_BARCODES, KS_TENX_FEATURES, KS_TENX_FILES } KsTenxFile;

/* The paths that the barcodes or the features may have, for a matrix at `path`; or NULL if it is
 * not named as such a matrix is. */
GStrv ks_tenx_name_companions(const char *path, KsTenxFile file);

/* Reads the three inputs, which are at their first blocks, as the data called `name`. */
KsDataset *ks_tenx_read_files(KsInput *const *inputs, const char *name, const KsImport *import,
                              GError **error);
