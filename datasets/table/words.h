/* Turns documents into word counts. */
#pragma once

#include "datasets/table/dataset.h"
#include "datasets/table/reporting.h"

/* Fills the matrix and the words from the documents. A word is a lower-cased run of two or more
 * letters that is not part of an e-mail address. It stops with KS_ERROR_TOO_LARGE before the
 * vocabulary outgrows memory. */
gboolean ks_dataset_count_words(KsDataset *dataset, KsContext *context, GError **error);
