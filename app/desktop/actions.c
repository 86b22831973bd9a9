#include "app/desktop/actions.h"

#include "ui/widgets/support.h"

void ks_actions_add(KsWindow *window) {
  ks_about_actions_add(window);
  ks_data_actions_add(window);
  ks_export_actions_add(window);
  ks_experiment_actions_add(window);
  ks_inspector_actions_add(window);
  ks_explain_actions_add(window);
  ks_lesson_actions_add(window);
  ks_paint_actions_add(window);
  ks_panel_actions_add(window);
  ks_present_actions_add(window);
  ks_score_actions_add(window);
  ks_selection_actions_add(window);
  ks_shortcut_actions_add(window);
  ks_subset_actions_add(window);
  ks_sweep_actions_add(window);
  ks_workspace_actions_add(window);
}

void ks_action_enable(KsWindow *window, const char *name, gboolean enabled) {
  g_simple_action_set_enabled(
      G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(window), name)), enabled);
}

typedef struct {
  KsWindow *window;
  const KsToolAction *tool;
} Toggle;

static void on_toggle(GSimpleAction *action, GVariant *wanted, const Toggle *toggle) {
  const KsToolAction *tool = toggle->tool;
  KsDock *dock = ks_window_get_dock(toggle->window, tool->place);
  gboolean shown = ks_dock_get_tool(dock, tool->name) != NULL;
  if (g_variant_get_boolean(wanted) && !shown)
    ks_dock_show(dock, tool->name, tool->title, tool->make(ks_window_get_session(toggle->window)));
  else if (!g_variant_get_boolean(wanted) && shown)
    ks_dock_close(dock);
}

static void follow_dock(GSimpleAction *action, KsDock *dock) {
  gboolean shown = ks_dock_get_tool(dock, g_action_get_name(G_ACTION(action))) != NULL;
  g_simple_action_set_state(action, g_variant_new_boolean(shown));
}

static void follow_data(GSimpleAction *action) {
  const Toggle *toggle = g_object_get_data(G_OBJECT(action), "toggle");
  g_simple_action_set_enabled(action, ks_window_shows_data(toggle->window));
}

void ks_tool_action_add(KsWindow *window, const KsToolAction *tool) {
  g_autoptr(GSimpleAction) action =
      g_simple_action_new_stateful(tool->name, NULL, g_variant_new_boolean(FALSE));
  Toggle *toggle = g_memdup2(&(Toggle){window, tool}, sizeof(Toggle));
  g_object_set_data_full(G_OBJECT(action), "toggle", toggle, g_free);
  g_signal_connect(action, "change-state", G_CALLBACK(on_toggle), toggle);
  KS_FOLLOW(ks_window_get_dock(window, tool->place), "changed", follow_dock, action);
  KS_FOLLOW(ks_window_get_session(window), "data-changed", follow_data, action);
  KS_FOLLOW(window, "cover-changed", follow_data, action);
  follow_data(action);
  g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(action));
}
