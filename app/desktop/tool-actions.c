#include "app/desktop/actions.h"
#include "ui/tools/explain.h"
#include "ui/tools/inspector.h"
#include "ui/tools/score-table.h"
#include "ui/tools/sweep-strip.h"
#include "ui/tools/tuner.h"
#include "ui/widgets/support.h"

#define OFFERED "inspector-offered"

typedef struct {
  const char *name, *title;
  KsDockPlace place;
  GtkWidget *(*make)(KsSession *session);
} Tool;

static const Tool tools[] = {
    {"explain", "Explain", KS_DOCK_BESIDE, ks_explain_tool_new},
    {"inspector", "Inspector", KS_DOCK_BESIDE, ks_inspector_new},
    {"scores", "Scores", KS_DOCK_BELOW, ks_score_table_new},
    {"sweep", "Sweep", KS_DOCK_BELOW, ks_sweep_strip_new},
    {"tune", "Tune", KS_DOCK_BELOW, ks_tuner_new},
};

typedef struct {
  KsWindow *window;
  const Tool *tool;
} Toggle;

static void on_toggle(GSimpleAction *action, GVariant *wanted, const Toggle *toggle) {
  const Tool *tool = toggle->tool;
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

static void add_toggle(KsWindow *window, const Tool *tool) {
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

/* Once a selection, so that it stays closed if the user closes it. */
static void offer_inspector(KsWindow *window, KsAttention *attention) {
  gboolean selected = ks_attention_get_selection(attention) != NULL;
  gboolean offered = g_object_get_data(G_OBJECT(window), OFFERED) != NULL;
  g_object_set_data(G_OBJECT(window), OFFERED, GINT_TO_POINTER(selected));
  if (selected && !offered && !ks_dock_get_tool(ks_window_get_dock(window, KS_DOCK_BESIDE), NULL))
    g_action_group_activate_action(G_ACTION_GROUP(window), "inspector", NULL);
}

void ks_tool_actions_add(KsWindow *window) {
  for (gsize i = 0; i < G_N_ELEMENTS(tools); i++)
    add_toggle(window, &tools[i]);
  KS_FOLLOW(ks_session_get_attention(ks_window_get_session(window)), "selection-changed",
            offer_inspector, window);
}
