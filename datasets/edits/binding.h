/* Between edits that know rows by their keys, as a file does, and edits of loaded data. */
#pragma once

#include "datasets/edits/edits.h"

/* The edits with every edited row as an unmatched key. A correction keeps only what differs. */
KsEdits *ks_edits_unbind(const KsEdits *edits);

/* The loaded data with the edits, which may be NULL, as its last columns. It shares all else. */
KsDataset *ks_dataset_add_edits(const KsDataset *loaded, const KsEdits *edits);

/* The edits of such data as they apply to it, or NULL. */
static inline const KsEdits *ks_dataset_get_edits(const KsDataset *dataset) {
  return dataset->edits;
}
