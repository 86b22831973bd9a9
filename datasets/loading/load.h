/* From a source to a data set. It blocks, so the window calls it on a worker thread. */
#pragma once

#include "datasets/options/options.h"
#include "datasets/table/reporting.h"

/* Loads given->source, with its labels file and test file. Errors are KS_ERROR_DATA,
 * KS_ERROR_ENCODING, KS_ERROR_TOO_LARGE or KS_ERROR_CANCELLED, and name the file, the place and
 * the cause. */
KsDataset *ks_dataset_load(const KsDataOptions *given, KsContext *context, GError **error);

/* Reads one file, from `content` if that is given, and checks its cells. No roles are picked. */
KsDataset *ks_dataset_read_checked(const char *path, GBytes *content, const KsImport *import,
                                   KsContext *context, GError **error);
