/* Loads one array as a matrix or as a column. The side that readers see is in arrays.h. */
#pragma once

#include "datasets/readers/arrays/array-shapes.h"

/* Checks the limits, and loads the array. If `doubles` is given, the columns will have names: then
 * infinities are let through, and numbers that may outgrow floats go there, a column each. */
KsMatrix *ks_array_load_matrix(const KsArrayFile *file, const KsArray *array, KsArrayLayout layout,
                               GPtrArray **doubles, GError **error);

/* Loads a vector into the `numbers`, or the `codes` and `levels`, of a column. */
gboolean ks_array_load_column(const KsArrayFile *file, const KsArray *array, KsColumn *column,
                              GError **error);
