/* What the names and shapes of a file's arrays say about them. For arrays.c. */
#pragma once

#include "datasets/readers/array-sink.h"

/* Whether it is readable, and runs along one axis only. A single value is no vector. */
gboolean ks_array_is_vector(const KsArray *array);

/* Whether it holds numbers along two axes or more. */
gboolean ks_array_is_matrix(const KsArray *array);

/* The array called `wanted`, or if that is NULL the one that a person would take for the features.
 * Notes the choice, and the arrays that cannot be read. */
const KsArray *ks_arrays_choose_features(const KsArrayFile *file, const char *wanted,
                                         GPtrArray *notes, GError **error);

/* How strongly its name marks it as the labels of `features`, as "ytrain" does for "xtrain". 0 for
 * not at all, and -1 if it marks it as those of another array. */
int ks_array_rate_label_name(const KsArrayFile *file, const KsArray *array,
                             const KsArray *features);

/* Whether its name is among `names`, apart from letter case and punctuation. */
gboolean ks_array_is_called(const KsArray *array, const char *const *names);

/* The axis that samples run along unless labels or the user say otherwise: the first or the last.
 */
guint ks_array_guess_sample_axis(const KsArrayFile *file, const KsArray *array);

/* Finds images and their colours among the other axes. */
KsArrayLayout ks_array_find_layout(const KsArray *array, guint sample_axis);
