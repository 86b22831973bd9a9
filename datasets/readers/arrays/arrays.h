/* From a file's named arrays to a data set. A reader lists its arrays, and pours into a sink the
 * ones that are asked for. */
#pragma once

#include "datasets/readers/arrays/array-choice.h"
#include "datasets/readers/arrays/array-sink.h"

/* Picks the features, the labels and the way that samples run, heeding import->array and
 * import->samples_in, and loads what it needs. Every column has its role (see knows_roles). */
KsDataset *ks_arrays_read(const KsArrayFile *file, const KsImport *import, GError **error);
