/* The data sets that have a name. */
#pragma once

#include "datasets/catalogue/download.h"

#define KS_DEFAULT_DATASET "digits"

typedef enum {
  KS_ORIGIN_BUNDLED,
  KS_ORIGIN_GENERATED,
  KS_ORIGIN_DOWNLOADED,
  KS_ORIGIN_PACKAGED,
} KsOrigin;

/* Files that the system's package manager installs. */
typedef struct {
  const char *name;         /* In Debian. */
  const char *folder;       /* Within a data folder such as /usr/share. */
  const char *const *files; /* NULL-terminated. */
} KsPackage;

typedef struct KsCatalogueEntry KsCatalogueEntry;
struct KsCatalogueEntry {
  const char *name;        /* As typed: "usps-2007". */
  const char *title;       /* "USPS-2007". */
  const char *description; /* One sentence. */
  const char *credit;
  KsOrigin origin;
  gsize rows;
  KsDataset *(*load)(const KsCatalogueEntry *entry, guint64 seed, KsContext *context,
                     GError **error);
  gconstpointer recipe;         /* For `load`. */
  const KsRemoteFile *files[3]; /* What it downloads; NULL-terminated. */
  const KsPackage *package;     /* What must be installed, or NULL. */
};

/* All entries in menu order, ended by one with no name. */
const KsCatalogueEntry *ks_catalogue(void);

/* The entry of that name in any letter case, or NULL. */
const KsCatalogueEntry *ks_catalogue_find(const char *name);

/* The rows that it loads under --sample: generated data grows to a sample above its usual size. */
gsize ks_catalogue_count_rows(const KsCatalogueEntry *entry, gsize sample);

/* Whether it opens with nothing to download or install. */
gboolean ks_catalogue_is_available(const KsCatalogueEntry *entry);
