/* Notes on options that cannot do what they were given for. */
#pragma once

#include "datasets/options/options.h"

/* Notes each flag that neither file's reader heeds, and a test file that is the data's own.
 * `test` may be NULL. */
void ks_dataset_note_idle_options(KsDataset *dataset, const KsDataset *test,
                                  const KsDataOptions *options);
