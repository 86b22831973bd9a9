/* Cell Ranger's HDF5 files: a group for each genome up to version 2, and since then one, `matrix`.
 */
#pragma once

#include "datasets/readers/hdf5/hdf5-file.h"
#include "datasets/table/dataset.h"

KsDataset *ks_tenx_hdf5_read(KsHdf5File *file, const KsImport *import, GError **error);

/* The genomes or the types of feature to choose from. */
GStrv ks_tenx_hdf5_list(KsHdf5File *file);
