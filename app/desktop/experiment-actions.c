#include "app/desktop/actions.h"
#include "app/desktop/export.h"
#include "ui/tools/experiment-view.h"

static void on_experiment(GSimpleAction *action, GVariant *text, gpointer window) {
  KsSession *session = ks_window_get_session(window);
  g_autoptr(GError) error = NULL;
  KsSpec settings;
  if (!ks_experiment_parse(g_variant_get_string(text, NULL), &settings, &error))
    ks_window_toast(window, error->message);
  else if (!ks_window_shows_data(window))
    ks_window_toast(window, ks_session_get_prepared(session) ? "Paint some points first"
                                                             : "Open some data first");
  else
    ks_dock_show(ks_window_get_dock(window, KS_DOCK_BELOW), "experiment", settings.method->title,
                 ks_experiment_view_new(session, &settings));
}

static gboolean write_findings(const KsPrepared *prepared, gconstpointer findings, const char *path,
                               GError **error) {
  return ks_findings_write(findings, path, error);
}

static void on_export(GSimpleAction *action, GVariant *unused, gpointer window) {
  static const char *const endings[] = {".png", ".svg", ".pdf", ".csv", NULL};
  static const KsExportKind kind = {"Export as PNG, SVG, PDF or CSV", "the experiment", endings,
                                    write_findings};
  GtkWidget *view = ks_dock_get_tool(ks_window_get_dock(window, KS_DOCK_BELOW), "experiment");
  const KsFindings *findings =
      view ? ks_experiment_view_get_findings(KS_EXPERIMENT_VIEW(view)) : NULL;
  if (findings)
    ks_export_start(window, &kind, findings, "-experiment.png");
}

void ks_experiment_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "experiment", .activate = on_experiment, .parameter_type = "s"},
      {.name = "export-experiment", .activate = on_export},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
}
