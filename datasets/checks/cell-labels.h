/* The label among the annotations of cells or samples. */
#pragma once

#include "datasets/table/dataset.h"

/* Marks the column of cell types, or else of clusters or conditions, or else the first of
 * categories. FALSE if there is none. */
gboolean ks_dataset_pick_cell_label(KsDataset *dataset);
