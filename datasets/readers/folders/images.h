/* Image files as rows of grey levels. */
#pragma once

#include "datasets/readers/input.h"

/* gdk-pixbuf's name for the format that these bytes start, or NULL. */
const char *ks_image_find_type(const char *head, gsize size);

/* Fills the matrix with a row for each KsMember, from 0 for black to 1 for white. All take the
 * commonest size, scaled down if it is large. */
gboolean ks_dataset_read_images(KsDataset *dataset, const KsInput *input, const GPtrArray *members,
                                GError **error);
