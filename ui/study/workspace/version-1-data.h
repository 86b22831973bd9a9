/* Version 1 read some files in another way than today's checks do. */
#pragma once

#include "ui/study/workspace/view.h"

/* Puts a version 1 view of the user's own files into today's terms, so that it shows the same rows,
 * classes and scale. It reads the data, and leaves the view as it is if that fails. */
void ks_version_1_migrate_data(KsView *view);

/* FALSE only if the data is known to differ from what had that version 1 fingerprint. */
gboolean ks_version_1_matches(const char *fingerprint, const KsDataset *dataset,
                              const KsDataOptions *options);
