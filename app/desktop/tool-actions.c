#include "app/desktop/actions.h"
#include "ui/tools/data/data-pane.h"
#include "ui/tools/explain.h"
#include "ui/tools/inspector.h"
#include "ui/tools/score-pane.h"
#include "ui/tools/sweep-strip.h"
#include "ui/tools/tuner.h"
#include "ui/widgets/common/support.h"

typedef struct {
  const char *name, *title;
  KsDockPlace place;
  GtkWidget *(*make)(KsSession *session);
} Tool;

static const Tool tools[] = {
    {"explain", "Explain", KS_DOCK_BESIDE, ks_explain_tool_new},
    {"inspector", "Inspector", KS_DOCK_BESIDE, ks_inspector_new},
    {"rows", "Rows", KS_DOCK_BELOW, ks_row_page_new},
    {"groups", "Groups", KS_DOCK_BELOW, ks_group_page_new},
    {"markers", "Markers", KS_DOCK_BELOW, ks_marker_page_new},
    {"suspects", "Suspects", KS_DOCK_BELOW, ks_suspect_page_new},
    {"scores", "Scores", KS_DOCK_BELOW, ks_score_pane_new},
    {"sweep", "Sweep", KS_DOCK_BELOW, ks_sweep_strip_new},
    {"tune", "Tune", KS_DOCK_BELOW, ks_tuner_new},
};

static void on_toggle(GSimpleAction *action, GVariant *wanted, gpointer window) {
  const Tool *tool = tools;
  while (!g_str_equal(tool->name, g_action_get_name(G_ACTION(action))))
    tool++;
  KsDock *dock = ks_window_get_dock(window, tool->place);
  gboolean shown = ks_dock_get_tool(dock, tool->name) != NULL;
  if (g_variant_get_boolean(wanted) && !shown)
    ks_dock_show(dock, tool->name, tool->title, tool->make(ks_window_get_session(window)));
  else if (!g_variant_get_boolean(wanted) && shown)
    ks_dock_close(dock);
}

static void refresh(KsWindow *window) {
  for (const Tool *tool = tools; tool < tools + G_N_ELEMENTS(tools); tool++) {
    KsDock *dock = ks_window_get_dock(window, tool->place);
    ks_window_set_toggle(window, tool->name, ks_dock_get_tool(dock, tool->name) != NULL);
    ks_window_enable(window, tool->name, ks_window_shows_data(window));
  }
}

/* Only as a selection begins, so that it stays closed if the user closes it. */
static void offer_inspector(KsWindow *window) {
  if (!ks_dock_get_tool(ks_window_get_dock(window, KS_DOCK_BESIDE), NULL))
    g_action_group_activate_action(G_ACTION_GROUP(window), "inspector", NULL);
}

static void follow_study(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  KS_FOLLOW(session, "data-changed", refresh, window);
  KS_FOLLOW(ks_session_get_highlights(session), "selection-begun", offer_inspector, window);
  refresh(window);
}

void ks_tool_actions_add(KsWindow *window) {
  for (gsize i = 0; i < G_N_ELEMENTS(tools); i++) {
    GActionEntry action = {.name = tools[i].name, .state = "false", .change_state = on_toggle};
    g_action_map_add_action_entries(G_ACTION_MAP(window), &action, 1, window);
  }
  for (KsDockPlace place = KS_DOCK_BESIDE; place <= KS_DOCK_BELOW; place++)
    KS_FOLLOW(ks_window_get_dock(window, place), "changed", refresh, window);
  g_signal_connect(window, "cover-changed", G_CALLBACK(refresh), NULL);
  ks_window_follow_study(window, follow_study);
}
