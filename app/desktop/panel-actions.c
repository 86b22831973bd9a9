#include "app/desktop/actions.h"
#include "engine/methods/registry.h"

static void on_add_panel(GSimpleAction *action, GVariant *text, gpointer window) {
  g_autoptr(GError) error = NULL;
  KsSpec spec;
  if (ks_spec_parse(g_variant_get_string(text, NULL), &spec, &error))
    ks_session_add_panel(ks_window_get_session(window), &spec);
  else
    ks_window_toast(window, error->message);
}

void ks_panel_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "add-panel", .activate = on_add_panel, .parameter_type = "s"},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
}
