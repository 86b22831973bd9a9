/* Loads one array as a matrix or as a column. For arrays.c: readers need only arrays.h. */
#pragma once

#include "datasets/readers/arrays.h"

/* How an array's axes make a matrix. Those not named here make the columns, the last fastest. */
typedef struct {
  guint sample_axis;
  int colour_axis;     /* Red, green and blue, to be mixed to grey; or -1. */
  gsize width, height; /* 0 unless the samples are images. */
} KsArrayLayout;

/* Checks the limits, and loads the array. If `offsets` is given it may be set to a number for each
 * column, as KsColumn.offset is. */
KsMatrix *ks_array_load_matrix(const KsArrayFile *file, const KsArray *array, KsArrayLayout layout,
                               double **offsets, GError **error);

/* Loads a vector into the `numbers`, or the `codes` and `levels`, of a column. */
gboolean ks_array_load_column(const KsArrayFile *file, const KsArray *array, KsColumn *column,
                              GError **error);

/* How many elements it has, or G_MAXSIZE if that is more. */
gsize ks_array_count(const KsArray *array);

/* As in "900 × 600". */
char *ks_array_format_shape(const KsArray *array);

/* Sets an error that names the file and the array, followed by the text. Returns FALSE. */
gboolean ks_array_fail(const KsArrayFile *file, const KsArray *array, GError **error, KsError code,
                       const char *format, ...) G_GNUC_PRINTF(5, 6);
