/* Pours a MATLAB variable into an array's sink. */
#pragma once

#include "datasets/readers/arrays/arrays.h"
#include "datasets/readers/arrays/mat-file.h"

/* Reads `variable`, which `array` describes: numbers, a sparse matrix, characters or cells. */
gboolean ks_mat_pour(KsMatFile *file, matvar_t *variable, const KsArray *array, KsArraySink *sink,
                     GError **error);
