#include "ui/study/workspace/workspace.h"

#include "datasets/catalogue/catalogue.h"
#include "datasets/options/option-list.h"
#include "datasets/table/fingerprint.h"
#include "datasets/table/reporting.h"
#include "datasets/writers/file.h"
#include "datasets/writers/rows.h"
#include "ui/study/workspace/paths.h"
#include "ui/study/workspace/version-1-data.h"
#include "ui/study/workspace/view-json.h"

#include <string.h>

gboolean ks_workspace_is_path(const char *path) {
  return ks_path_has_ending(path, KS_WORKSPACE_SUFFIX);
}

static void clear_workspace(gpointer data) {
  KsWorkspace *workspace = data;
  ks_shared_unref(workspace->view);
  g_free(workspace->fingerprint);
}

static gboolean read_members(JsonObject *root, KsViewFile file, KsWorkspace *workspace,
                             GError **error) {
  JsonObject *view = NULL;
  if (!ks_json_read_object(root, "view", &view, error))
    return FALSE;
  if (!view || !json_object_has_member(root, "version"))
    return ks_data_fail(error, KS_ERROR_DATA, "it needs a “version” and a “view”");
  return ks_json_check_keys(root, "version fingerprint view", error) &&
         ks_json_read_text(root, "fingerprint", &workspace->fingerprint, error) &&
         (workspace->view = ks_view_read(view, file, error));
}

KsWorkspace *ks_workspace_parse(const char *text, gsize length, const char *name,
                                const char *folder, GError **error) {
  double version = 0;
  g_autoptr(JsonObject) root = ks_json_parse(text, length, KS_JSON_MAXIMUM_VALUES, error);
  gboolean valid = root && ks_json_read_number(root, "version", (KsJsonRange){1, G_MAXINT32, TRUE},
                                               &version, error);
  if (valid && version > KS_WORKSPACE_VERSION) {
    ks_data_fail(error, KS_ERROR_DATA,
                 "“%s” was saved by a newer Kernelscope, in format %.0f. This one reads up "
                 "to format %d: update it to open the workspace.",
                 name, version, KS_WORKSPACE_VERSION);
    return NULL;
  }
  g_autoptr(KsWorkspace) workspace = ks_shared_new(sizeof *workspace, clear_workspace);
  if (valid && read_members(root, (KsViewFile){folder, (int)version}, workspace, error))
    return g_steal_pointer(&workspace);
  g_prefix_error(error, "“%s” is damaged: ", name);
  return NULL;
}

static void override_options(KsDataOptions *options, const KsOverrides *overrides) {
  const KsOption *list = ks_option_list();
  const KsDataOptions *given = &overrides->view->options;
  for (gsize i = 0; list[i].name; i++) {
    if (!(overrides->given >> i & 1))
      continue;
    /* The two ways to split exclude each other. */
    if (g_str_equal(list[i].name, "holdout") && !given->test_file)
      g_clear_pointer(&options->test_file, g_free);
    if (g_str_equal(list[i].name, "test"))
      options->holdout = 0;
    g_autofree char *text = ks_option_get(&list[i], given);
    ks_option_set(&list[i], options, text, NULL);
  }
}

static void override(KsWorkspace *workspace, const KsOverrides *overrides) {
  KsView *view = workspace->view;
  g_auto(KsDataOptions) saved = {0};
  ks_data_options_copy(&saved, &view->options);
  override_options(&view->options, overrides);
  /* An encoding only lets the same data be read. */
  gboolean is_decoded_anew = g_strcmp0(saved.import.encoding, view->options.import.encoding) != 0;
  ks_option_set(ks_option_find("encoding"), &saved, view->options.import.encoding, NULL);
  if (!ks_data_options_load_alike(&saved, &view->options))
    g_clear_pointer(&workspace->fingerprint, g_free);
  workspace->overridden = !ks_data_options_equal(&saved, &view->options);
  /* The zoom was into another picture. */
  for (gsize i = 0; workspace->overridden && i < view->panel_count; i++)
    view->panels[i].viewport = KS_VIEWPORT_WHOLE;
  workspace->overridden |= is_decoded_anew;
  if (overrides->view->panel_count) {
    ks_view_set_panels(view, overrides->view->panels, overrides->view->panel_count);
    view->maximised = -1;
    workspace->overridden = TRUE;
  }
}

KsWorkspace *ks_workspace_read(const char *path, const KsOverrides *overrides, GError **error) {
  g_autofree char *text = NULL;
  gsize length = 0;
  if (!ks_path_read(path, "workspace", KS_WORKSPACE_MAXIMUM_MEGABYTES, &text, &length, error))
    return NULL;
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *real = ks_path_make_real(folder);
  g_autoptr(KsWorkspace) workspace = ks_workspace_parse(text, length, name, real, error);
  if (!workspace)
    return NULL;
  if (overrides)
    override(workspace, overrides);
  if (!ks_view_check_files(workspace->view, name, "workspace", error))
    return NULL;
  if (workspace->view->version == 1)
    ks_version_1_migrate_data(workspace->view);
  return g_steal_pointer(&workspace);
}

gboolean ks_workspace_matches(const KsWorkspace *workspace, const KsDataset *dataset) {
  if (!workspace->fingerprint)
    return TRUE;
  if (workspace->view->version == 1)
    return ks_version_1_matches(workspace->fingerprint, dataset, &workspace->view->options);
  g_autofree char *found = ks_dataset_fingerprint(dataset);
  return g_str_equal(found, workspace->fingerprint);
}

static char *format_workspace(const KsView *view, const KsDataset *dataset, const char *folder,
                              GError **error) {
  JsonObject *member = ks_view_write(view, folder, error);
  if (!member)
    return NULL;
  g_autoptr(JsonObject) object = json_object_new();
  json_object_set_int_member(object, "version", KS_WORKSPACE_VERSION);
  /* The catalogue's data is fixed, but for last digits that differ between machines. A table that
   * was made in memory is written with the workspace. */
  const KsDataOptions *options = &view->options;
  if (dataset && !options->table &&
      (!ks_catalogue_find(options->source) || options->labels_file || options->test_file)) {
    g_autofree char *fingerprint = ks_dataset_fingerprint(dataset);
    json_object_set_string_member(object, "fingerprint", fingerprint);
  }
  json_object_set_object_member(object, "view", member);
  g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
  g_autofree char *text = json_to_string(root, TRUE);
  return g_strconcat(text, "\n", NULL);
}

gboolean ks_workspace_write(const KsView *view, const KsDataset *dataset, const char *path,
                            GError **error) {
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *beside = g_strconcat(path, ".csv", NULL);
  const KsDataset *table = view->options.table;
  KsView written = *view;
  if (table)
    written.options.source = beside;
  g_autofree char *text = format_workspace(&written, dataset, folder, error);
  if (!text)
    return FALSE;
  if (strlen(text) > KS_WORKSPACE_MAXIMUM_MEGABYTES << 20)
    return ks_data_fail(
        error, KS_ERROR_DATA,
        "The selection and your own columns are too large for a workspace, which may be %d MB",
        KS_WORKSPACE_MAXIMUM_MEGABYTES);
  return ks_file_check_savable(path, error) && (!table || ks_table_write(table, beside, error)) &&
         ks_file_save(path, text, strlen(text), error);
}
