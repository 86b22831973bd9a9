/* Adds a second file to a data set that is not yet shared. */
#pragma once

#include "datasets/load.h"

/* Appends a labels file's columns, and makes one of them the label. */
gboolean ks_dataset_join_labels(KsDataset *dataset, const char *path, const KsMonitor *monitor,
                                GError **error);

/* Appends a test file's rows. Columns are matched by name if both files have a header. */
gboolean ks_dataset_join_test(KsDataset *dataset, const char *path, const KsMonitor *monitor,
                              GError **error);
