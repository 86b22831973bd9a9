/* Loads one array as a matrix or as a column. The side that readers see is in arrays.h. */
#pragma once

#include "datasets/readers/arrays/array-shapes.h"

/* Checks the limits, and loads the array. If `offsets` is given it may be set to a number for each
 * column, as KsColumn.offset is. */
KsMatrix *ks_array_load_matrix(const KsArrayFile *file, const KsArray *array, KsArrayLayout layout,
                               double **offsets, GError **error);

/* Loads a vector into the `numbers`, or the `codes` and `levels`, of a column. */
gboolean ks_array_load_column(const KsArrayFile *file, const KsArray *array, KsColumn *column,
                              GError **error);
