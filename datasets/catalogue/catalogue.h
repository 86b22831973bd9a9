/* The data sets that have a name. */
#pragma once

#include "datasets/catalogue/entry.h"

#define KS_DEFAULT_DATASET "digits"

/* All entries in menu order, ended by one with no name. */
const KsCatalogueEntry *ks_catalogue(void);

/* The entry of that name in any letter case, or NULL. */
const KsCatalogueEntry *ks_catalogue_find(const char *name);

/* The rows that it loads under --sample: generated data grows to a sample above its usual size. */
gsize ks_catalogue_count_rows(const KsCatalogueEntry *entry, gsize sample);

/* Whether it opens with nothing to download or install. */
gboolean ks_catalogue_is_available(const KsCatalogueEntry *entry);
