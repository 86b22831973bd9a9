/* Picks the array that holds a file's features. */
#pragma once

#include "datasets/readers/arrays/arrays.h"

/* The array called `wanted`, or if that is NULL the one that a person would take for the features.
 * Notes the choice, and the arrays that cannot be read. */
const KsArray *ks_arrays_choose_features(const KsArrayFile *file, const char *wanted,
                                         GPtrArray *notes, GError **error);
