/* What an array's name says about it. */
#pragma once

#include "datasets/readers/arrays/array-shapes.h"

/* How strongly its name marks it as the labels of `features`, as "ytrain" does for "xtrain". 0 for
 * not at all, and -1 if it marks it as those of another array. */
int ks_array_rate_label_name(const KsArrayFile *file, const KsArray *array,
                             const KsArray *features);

/* Whether its name is among `names`, apart from letter case and punctuation. */
gboolean ks_array_is_called(const KsArray *array, const char *const *names);

/* Whether its name marks it as labels, as "y" and "test_labels" do. */
gboolean ks_array_is_named_as_labels(const KsArray *array);

/* The one whose name most strongly marks it as the features to train on, or NULL. */
const KsArray *ks_arrays_find_named_features(const GPtrArray *candidates);
