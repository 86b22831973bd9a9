/* Takes classes from the folders that files lie in. */
#pragma once

#include "datasets/table/dataset.h"

/* Adds the columns “file”, “class” if there are class folders, and “part” if folders such as train
 * and test lie above those. `members` holds a KsMember for each row. */
void ks_dataset_label_by_folder(KsDataset *dataset, const GPtrArray *members);
