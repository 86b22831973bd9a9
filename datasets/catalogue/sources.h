/* The loaders behind the catalogue's entries, and the recipes that they take. */
#pragma once

#include "datasets/catalogue/entry.h"

typedef KsDataset *KsEntryLoader(const KsCatalogueEntry *entry, guint64 seed, KsContext *context,
                                 GError **error);

/* Reads the compiled-in table that has the entry's name. The recipe is a KsImageShape, or NULL. */
KsEntryLoader ks_load_bundled;

/* Draws the entry's rows from one of these recipes. */
KsEntryLoader ks_load_generated;
typedef struct KsGenerator KsGenerator;
extern const KsGenerator ks_generator_xor, ks_generator_rings, ks_generator_clusters,
    ks_generator_spirals, ks_generator_swiss_roll, ks_generator_parabola;

/* Part of a downloaded set: the first rows of some classes. */
typedef struct {
  const char *const *classes; /* NULL-terminated. */
  gsize rows_each;
} KsSubset;

/* Each reads the entry's files. The recipe is a KsSubset, or NULL for every row. */
KsEntryLoader ks_load_usps, ks_load_newsgroups;
extern const KsRemoteFile ks_usps_train_file, ks_usps_test_file, ks_newsgroups_file;

/* Reads the files of the entry's package. */
KsEntryLoader ks_load_fashion;
extern const KsPackage ks_fashion_package;

/* The paths of its files, in KERNELSCOPE_DATA or the system's data folders. */
GStrv ks_package_find(const KsPackage *package, GError **error);
