/* Finds a column of image files, which gives thumbnails to rows that are not images. */
#pragma once

#include "datasets/table/dataset.h"

/* `source` is the data's own file, beside which relative paths start. */
void ks_check_picture_paths(KsDataset *dataset, const char *source);

#define KS_PICTURE_SIDE 96

/* The middle square of a row's image file, as pixels of 0xRRGGBB; or NULL if it cannot be read. It
 * is read when first asked for, on any thread. */
guint32 *ks_dataset_read_picture(const KsDataset *dataset, gsize row);
