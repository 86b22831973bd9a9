#include "datasets/options.h"

#include "datasets/catalogue.h"

void ks_data_options_copy(KsDataOptions *to, const KsDataOptions *from) {
  KsDataOptions copy = *from;
  copy.source = g_strdup(from->source);
  copy.labels_file = g_strdup(from->labels_file);
  copy.test_file = g_strdup(from->test_file);
  copy.label = g_strdup(from->label);
  copy.classes = g_strdupv(from->classes);
  ks_data_options_clear(to);
  *to = copy;
}

void ks_data_options_clear(KsDataOptions *options) {
  g_free(options->source);
  g_free(options->labels_file);
  g_free(options->test_file);
  g_free(options->label);
  g_strfreev(options->classes);
  *options = (KsDataOptions){0};
}

gboolean ks_data_options_load_alike(const KsDataOptions *a, const KsDataOptions *b) {
  const KsCatalogueEntry *entry = a->source ? ks_catalogue_find(a->source) : NULL;
  if (entry && entry->origin == KS_ORIGIN_GENERATED && a->seed != b->seed)
    return FALSE;
  return g_strcmp0(a->source, b->source) == 0 && g_strcmp0(a->labels_file, b->labels_file) == 0 &&
         g_strcmp0(a->test_file, b->test_file) == 0;
}

const char *ks_scale_get_name(KsScale scale) {
  static const char *const names[] = {"default", "none", "standard", "minmax", "unit"};
  return names[scale];
}
