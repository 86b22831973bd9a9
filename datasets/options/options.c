#include "datasets/options/options.h"

#include "datasets/catalogue/catalogue.h"
#include "datasets/options/option-list.h"

void ks_data_options_copy(KsDataOptions *to, const KsDataOptions *from) {
  KsDataOptions copy = *from;
  copy.source = g_strdup(from->source);
  copy.table = ks_shared_ref(from->table);
  copy.edits = ks_shared_ref(from->edits);
  copy.content = from->content ? g_bytes_ref(from->content) : NULL;
  for (const KsOption *option = ks_option_list(); option->name; option++) {
    gpointer slot = ks_option_locate(option, &copy);
    if (ks_option_is_string(option))
      *(char **)slot = g_strdup(*(char **)slot);
    else if (option->type == KS_OPTION_LIST)
      *(GStrv *)slot = g_strdupv(*(GStrv *)slot);
  }
  ks_data_options_clear(to);
  *to = copy;
}

void ks_data_options_clear(KsDataOptions *options) {
  g_clear_pointer(&options->source, g_free);
  g_clear_pointer(&options->table, ks_shared_unref);
  g_clear_pointer(&options->edits, ks_shared_unref);
  g_clear_pointer(&options->content, g_bytes_unref);
  for (const KsOption *option = ks_option_list(); option->name; option++)
    ks_option_set(option, options, NULL, NULL);
}

static void clear_shared(gpointer options) {
  ks_data_options_clear(options);
}

KsDataOptions *ks_data_options_share(const KsDataOptions *options) {
  KsDataOptions *copy = ks_shared_new(sizeof *copy, clear_shared);
  ks_data_options_copy(copy, options);
  return copy;
}

void ks_data_options_forget_names(KsDataOptions *options) {
  KsImport *import = &options->import;
  options->where = options->label = import->row_names = import->text_column = NULL;
  options->classes = import->features = import->ignore = import->one_hot = import->keep = NULL;
}

static gboolean have_same_source(const KsDataOptions *a, const KsDataOptions *b) {
  return g_strcmp0(a->source, b->source) == 0 && a->table == b->table && a->content == b->content;
}

gboolean ks_data_options_equal(const KsDataOptions *a, const KsDataOptions *b) {
  for (const KsOption *option = ks_option_list(); option->name; option++) {
    g_autofree char *first = ks_option_get(option, a);
    g_autofree char *second = ks_option_get(option, b);
    if (g_strcmp0(first, second) != 0)
      return FALSE;
  }
  return have_same_source(a, b) && a->edits == b->edits;
}

gboolean ks_data_options_load_alike(const KsDataOptions *a, const KsDataOptions *b) {
  const KsCatalogueEntry *entry = a->source ? ks_catalogue_find(a->source) : NULL;
  if (entry && entry->origin == KS_ORIGIN_GENERATED &&
      (a->seed != b->seed ||
       ks_catalogue_count_rows(entry, a->sample) != ks_catalogue_count_rows(entry, b->sample)))
    return FALSE;
  for (const KsOption *option = ks_option_list(); option->name; option++) {
    g_autofree char *first = ks_option_get(option, a);
    g_autofree char *second = ks_option_get(option, b);
    gboolean shapes_join = a->test_file && g_str_equal(option->name, "label");
    if ((option->type == KS_OPTION_PATH || ks_option_is_import(option) || shapes_join) &&
        g_strcmp0(first, second) != 0)
      return FALSE;
  }
  return have_same_source(a, b);
}

const char *ks_scale_get_name(KsScale scale) {
  return ks_option_find("scale")->choices[scale - KS_SCALE_NONE];
}
