/* Telling whether data has changed. */
#pragma once

#include "datasets/table/dataset.h"

/* The SHA-256, in hexadecimal, of the values and column names as they were read, so that a file's
 * name, compression and line endings make no difference. Workspaces keep it: it must not change. */
char *ks_dataset_fingerprint(const KsDataset *dataset);

/* The same, with each column's values added by the function. */
typedef void (*KsFingerprintFunc)(GChecksum *sum, const KsDataset *dataset, guint position);
char *ks_dataset_fingerprint_by(const KsDataset *dataset, KsFingerprintFunc add_values);

void ks_fingerprint_add_text(GChecksum *sum, const char *text);
void ks_fingerprint_add_number(GChecksum *sum, double number);
