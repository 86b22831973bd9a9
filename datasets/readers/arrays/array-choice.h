/* Picks the array that holds a file's features. */
#pragma once

#include "datasets/readers/arrays/array-shapes.h"

/* The array called `wanted`, or if that is NULL the one that a person would take for the features.
 * Notes the choice, and the arrays that cannot be read. */
const KsArray *ks_arrays_choose_features(const KsArrayFile *file, const char *wanted,
                                         GPtrArray *notes, GError **error);

/* The names of those that could be the features, for a reader's list_parts. */
GStrv ks_arrays_list_parts(const GPtrArray *arrays);
