/* Decides whether rows are images, and how to show them. */
#pragma once

#include "datasets/table/dataset.h"

/* How many pixels --image asks for, or 0. */
gsize ks_import_count_pixels(const KsImport *import);

/* The side of the square image that each row's features plainly are, or 0. */
gsize ks_dataset_guess_image_side(const KsDataset *dataset);

/* Applies the image choices, keeps what a reader set, and guesses the rest. A table's pixels stay
 * among its columns. */
gboolean ks_dataset_settle_image(KsDataset *dataset, const KsImport *import, GError **error);
