/* Image files as rows of grey levels. */
#pragma once

#include "datasets/readers/folders/image-type.h"
#include "datasets/readers/input.h"

/* Fills the matrix with a row for each KsMember, from 0 for black to 1 for white. All take the
 * commonest size, scaled down if it is large. */
gboolean ks_dataset_read_images(KsDataset *dataset, const KsInput *input, const GPtrArray *members,
                                GError **error);
