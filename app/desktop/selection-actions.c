#include "app/desktop/actions.h"
#include "ui/study/selecting.h"
#include "ui/tools/search-bar.h"
#include "ui/widgets/common/support.h"

static void on_select_all(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_session_select_all(ks_window_get_session(window));
}

static void on_select_none(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_highlights_set_selection(ks_session_get_highlights(ks_window_get_session(window)), NULL);
}

static void on_select_inverse(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_session_select_inverse(ks_window_get_session(window));
}

static void refresh(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  static const char *const need_data[] = {"tool", "search", "select-all", "select-inverse"};
  for (gsize i = 0; i < G_N_ELEMENTS(need_data); i++)
    ks_window_enable(window, need_data[i], ks_session_get_prepared(session) != NULL);
  ks_window_enable(window, "select-none",
                   ks_highlights_get_selection(ks_session_get_highlights(session)) != NULL);
}

/* Escape clears the selection wherever the focus is, unless a widget has a use for it. */
static void add_escape(KsWindow *window) {
  GtkEventController *keys = gtk_shortcut_controller_new();
  gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                       gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                        gtk_named_action_new("win.select-none")));
  gtk_widget_add_controller(GTK_WIDGET(window), keys);
}

static void reveal_search(GtkSearchBar *bar, GVariant *wanted) {
  gtk_search_bar_set_search_mode(bar, g_variant_get_boolean(wanted));
}

static void follow_search(GSimpleAction *action, GParamSpec *property, GtkSearchBar *bar) {
  g_simple_action_set_state(action, g_variant_new_boolean(gtk_search_bar_get_search_mode(bar)));
}

static void add_search(KsWindow *window) {
  GtkWidget *bar = ks_search_bar_new(ks_window_get_session(window));
  ks_window_add_bar(window, bar);
  GAction *action = g_action_map_lookup_action(G_ACTION_MAP(window), "search");
  GtkWidget *inner = adw_bin_get_child(ADW_BIN(bar));
  ks_window_set_toggle(window, "search", FALSE);
  KS_FOLLOW(action, "change-state", reveal_search, inner);
  KS_FOLLOW(inner, "notify::search-mode-enabled", follow_search, action);
}

static void follow_study(KsWindow *window) {
  add_search(window);
  KsSession *session = ks_window_get_session(window);
  KS_FOLLOW(session, "data-changed", refresh, window);
  KS_FOLLOW(ks_session_get_highlights(session), "selection-changed", refresh, window);
  refresh(window);
}

void ks_selection_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "tool", .parameter_type = "s", .state = "'pan'"},
      {.name = "search", .state = "false"},
      {.name = "select-all", .activate = on_select_all},
      {.name = "select-none", .activate = on_select_none},
      {.name = "select-inverse", .activate = on_select_inverse},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  add_escape(window);
  ks_window_follow_study(window, follow_study);
}
