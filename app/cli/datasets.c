#include "app/cli/command.h"
#include "app/cli/output.h"
#include "datasets/catalogue/catalogue.h"

extern const KsCommand ks_command_datasets;

static const char *const origins[] = {[KS_ORIGIN_BUNDLED] = "bundled",
                                      [KS_ORIGIN_GENERATED] = "generated",
                                      [KS_ORIGIN_DOWNLOADED] = "download",
                                      [KS_ORIGIN_PACKAGED] = "package"};

static void print_json(void) {
  g_autoptr(JsonObject) root = json_object_new();
  JsonArray *array = ks_json_add_array(root, "datasets");
  for (const KsCatalogueEntry *entry = ks_catalogue(); entry->name; entry++) {
    JsonObject *object = ks_json_add_element(array);
    json_object_set_string_member(object, "name", entry->name);
    json_object_set_string_member(object, "title", entry->title);
    json_object_set_string_member(object, "description", entry->description);
    json_object_set_int_member(object, "rows", (gint64)entry->rows);
    json_object_set_string_member(object, "origin", origins[entry->origin]);
    json_object_set_boolean_member(object, "available", ks_catalogue_is_available(entry));
    json_object_set_string_member(object, "package", entry->package ? entry->package->name : NULL);
    json_object_set_string_member(object, "credit", entry->credit);
  }
  ks_json_print(root);
}

static void print_text(void) {
  static const char *const headings[] = {"name", "rows", "origin", "description"};
  g_autoptr(KsTextTable) table = ks_text_table_new();
  for (gsize i = 0; i < G_N_ELEMENTS(headings); i++)
    ks_text_table_add(table, "%s", headings[i]);
  for (const KsCatalogueEntry *entry = ks_catalogue(); entry->name; entry++) {
    gboolean on_disk = (entry->files[0] || entry->package) && ks_catalogue_is_available(entry);
    ks_text_table_add(table, "%s", entry->name);
    ks_text_table_add(table, "%zu", entry->rows);
    ks_text_table_add(table, "%s", on_disk ? "on disk" : origins[entry->origin]);
    ks_text_table_add(table, "%s", entry->description);
  }
  ks_text_table_print(table, "lrll");
}

static gboolean run(char **argv, GError **error) {
  return ks_command_list(&ks_command_datasets, argv, print_text, print_json, error);
}

const KsCommand ks_command_datasets = {
    .name = "datasets",
    .summary = "List the data sets that have a name",
    .details = "Those marked “download” are fetched on first use, unless their files are in the\n"
               "folder that KERNELSCOPE_DATA names. Those marked “package” need a Debian package,\n"
               "which opening them names. A name wins over a file: write ./iris for one.",
    .run = run,
};
