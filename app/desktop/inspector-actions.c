#include "app/desktop/actions.h"
#include "ui/tools/inspector.h"
#include "ui/widgets/support.h"

#define OFFERED "inspector-offered"

/* Once a selection, so that it stays closed if the user closes it. */
static void offer_inspector(KsWindow *window, KsAttention *attention) {
  gboolean selected = ks_attention_get_selection(attention) != NULL;
  gboolean offered = g_object_get_data(G_OBJECT(window), OFFERED) != NULL;
  g_object_set_data(G_OBJECT(window), OFFERED, GINT_TO_POINTER(selected));
  if (selected && !offered && !ks_dock_get_tool(ks_window_get_dock(window, KS_DOCK_BESIDE), NULL))
    g_action_group_activate_action(G_ACTION_GROUP(window), "inspector", NULL);
}

void ks_inspector_actions_add(KsWindow *window) {
  static const KsToolAction tool = {"inspector", "Inspector", KS_DOCK_BESIDE, ks_inspector_new};
  ks_tool_action_add(window, &tool);
  KS_FOLLOW(ks_session_get_attention(ks_window_get_session(window)), "selection-changed",
            offer_inspector, window);
}
