/* Telling whether data has changed. */
#pragma once

#include "datasets/table/dataset.h"

/* The SHA-256, in hexadecimal, of the values and column names as they were read, so that a file's
 * name, compression and line endings make no difference. Workspaces keep it: it must not change. */
char *ks_dataset_fingerprint(const KsDataset *dataset);
