/* What the catalogue knows of one data set. */
#pragma once

#include "datasets/catalogue/download.h"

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
