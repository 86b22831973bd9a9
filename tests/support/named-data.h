/* The catalogue's data, for tests. */
#pragma once

#include "datasets/preparation/prepare.h"

/* Loads and prepares options->source. If that would need a download, it marks the test as skipped
 * and returns NULL. */
KsPrepared *ks_test_prepare(const KsDataOptions *options);

/* The same for a name, with the default options but for the hold-out. */
KsPrepared *ks_test_prepare_named(const char *name, double holdout);
