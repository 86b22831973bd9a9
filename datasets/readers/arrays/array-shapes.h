/* What an array's shape says about it. */
#pragma once

#include "datasets/readers/arrays/arrays.h"

/* How an array's axes make a matrix. Those not named here make the columns, the last fastest. */
typedef struct {
  guint sample_axis;
  int colour_axis;     /* Red, green and blue, to be mixed to grey; or -1. */
  gsize width, height; /* 0 unless the samples are images. */
} KsArrayLayout;

/* Whether it is readable, and runs along one axis only. A single value is no vector. */
gboolean ks_array_is_vector(const KsArray *array);

/* Whether it holds numbers along two axes or more. */
gboolean ks_array_is_matrix(const KsArray *array);

/* The axis that samples run along by default: the first or the last. */
guint ks_array_guess_sample_axis(const KsArrayFile *file, const KsArray *array);

/* Finds images and their colours among the other axes. */
KsArrayLayout ks_array_find_layout(const KsArray *array, guint sample_axis);
