#include "tests/support/named-data.h"

#include "datasets/catalogue/catalogue.h"
#include "datasets/loading/load.h"

KsPrepared *ks_test_prepare(const KsDataOptions *options) {
  const KsCatalogueEntry *entry = options->source ? ks_catalogue_find(options->source) : NULL;
  if (entry && !ks_catalogue_is_available(entry)) {
    if (entry->package)
      g_test_skip_printf("%s is not installed", entry->package->name);
    else
      g_test_skip_printf("%s is not in KERNELSCOPE_DATA", entry->name);
    return NULL;
  }
  g_autoptr(GError) error = NULL;
  g_autoptr(KsDataset) dataset = ks_dataset_load(options, NULL, &error);
  g_assert_no_error(error);
  KsPrepared *prepared = ks_prepare(dataset, options, NULL, &error);
  g_assert_no_error(error);
  return prepared;
}

KsPrepared *ks_test_prepare_named(const char *name, double holdout) {
  g_autofree char *source = g_strdup(name);
  return ks_test_prepare(&(KsDataOptions){.source = source, .holdout = holdout});
}
