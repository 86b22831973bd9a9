#include "app/desktop/actions.h"

void ks_actions_add(KsWindow *window) {
  ks_about_actions_add(window);
  ks_data_actions_add(window);
  ks_export_actions_add(window);
  ks_experiment_actions_add(window);
  ks_tool_actions_add(window);
  ks_lesson_actions_add(window);
  ks_paint_actions_add(window);
  ks_panel_actions_add(window);
  ks_present_actions_add(window);
  ks_selection_actions_add(window);
  ks_shortcut_actions_add(window);
  ks_subset_actions_add(window);
  /* After the painting's, whose question before closing must come first. */
  ks_workspace_actions_add(window);
}

void ks_action_enable(KsWindow *window, const char *name, gboolean enabled) {
  g_simple_action_set_enabled(
      G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(window), name)), enabled);
}
