#include "app/desktop/actions.h"
#include "datasets/loading/coordinates.h"
#include "engine/core/fairness.h"
#include "engine/core/imported-coordinates.h"
#include "engine/methods/registry.h"
#include "ui/plot/colour-by.h"
#include "ui/widgets/common/file-chooser.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/panels/features-dialog.h"

static void add_panel(KsWindow *window, const KsPanelState *state) {
  KsSession *session = ks_window_get_session(window);
  KsPanel *panel = ks_session_add_panel_as(session, state);
  if (panel)
    ks_session_set_active(session, panel);
}

static void on_add_panel(GSimpleAction *action, GVariant *text, gpointer window) {
  g_autoptr(GError) error = NULL;
  KsSpec spec;
  if (!ks_spec_parse(g_variant_get_string(text, NULL), &spec, &error)) {
    ks_window_toast(window, error->message);
    return;
  }
  KsPanelState state = ks_panel_state_new(spec, NULL);
  add_panel(window, &state);
}

static void on_duplicate(GSimpleAction *action, GVariant *unused, gpointer window) {
  KsPanelState state = ks_panel_get_state(ks_session_get_active(ks_window_get_session(window)));
  add_panel(window, &state);
}

static void on_coordinates_chosen(GtkWindow *window, const char *path, gpointer unused) {
  KsPanelState state = ks_panel_state_new(ks_spec_new(&ks_method_imported), path);
  add_panel(KS_WINDOW(window), &state);
}

static void on_add_stored(GSimpleAction *action, GVariant *name, gpointer window) {
  g_autofree char *path =
      ks_stored_embedding_get_path(ks_session_get_prepared(ks_window_get_session(window))->split,
                                   g_variant_get_string(name, NULL));
  on_coordinates_chosen(window, path, NULL);
}

static void on_open_coordinates(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_choose_file(
      window, &(KsFileRequest){.title = "Open Coordinates", .action = GTK_FILE_CHOOSER_ACTION_OPEN},
      on_coordinates_chosen, NULL);
}

static void on_features_chosen(GtkWindow *window, const char *path, gpointer unused) {
  KsPanel *active = ks_session_get_active(ks_window_get_session(KS_WINDOW(window)));
  KsPanelState state = ks_panel_state_new(
      ks_panel_get_file(active) ? ks_spec_new(ks_methods()[0]) : *ks_panel_get_spec(active), NULL);
  state.features.file = g_intern_string(path);
  add_panel(KS_WINDOW(window), &state);
}

static void on_open_features(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_choose_file(window,
                 &(KsFileRequest){.title = "Open Features for the Same Rows",
                                  .action = GTK_FILE_CHOOSER_ACTION_OPEN},
                 on_features_chosen, NULL);
}

static void on_panel_features(GSimpleAction *action, GVariant *unused, gpointer window) {
  KsPanel *active = ks_session_get_active(ks_window_get_session(window));
  if (ks_panel_get_file(active))
    ks_window_toast(window, "This panel shows coordinates from a file, and fits no features");
  else
    ks_features_dialog_present(window, active);
}

static void on_maximise(GSimpleAction *action, GVariant *wanted, gpointer window) {
  KsSession *session = ks_window_get_session(window);
  ks_session_set_maximised(session,
                           g_variant_get_boolean(wanted) ? ks_session_get_active(session) : NULL);
}

static void show_own_colours(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  KsPanel *panel = ks_session_get_active(session);
  gboolean is_set = panel && ks_panel_get_state(panel).colours.is_set;
  ks_window_set_toggle(window, "keep-colours", is_set);
  ks_window_enable(
      window, "keep-colours",
      panel && ks_session_get_prepared(session) &&
          (is_set || ks_session_get_appearance(session).colour_by != KS_COLOUR_BY_DISAGREEMENT));
}

static void on_keep_colours(GSimpleAction *action, GVariant *wanted, gpointer window) {
  KsSession *session = ks_window_get_session(window);
  KsAppearance appearance = ks_session_get_appearance(session);
  g_autofree char *name = ks_appearance_get_name(appearance, ks_session_get_prepared(session));
  KsPanelState state = ks_panel_get_state(ks_session_get_active(session));
  state.colours = (KsOwnColours){0};
  if (g_variant_get_boolean(wanted))
    state.colours = (KsOwnColours){TRUE, appearance.colour_by, g_intern_string(name)};
  ks_panel_set_state(ks_session_get_active(session), &state);
  show_own_colours(window);
}

static void on_align(GSimpleAction *action, GVariant *unused, gpointer window) {
  KsSession *session = ks_window_get_session(window);
  KsPanel *active = ks_session_get_active(session);
  for (guint i = 0; i < ks_session_count_panels(session); i++)
    if (ks_session_get_panel(session, i) != active)
      ks_panel_align(ks_session_get_panel(session, i), ks_panel_get_positions(active));
}

static void on_published(GSimpleAction *action, GVariant *wanted, gpointer window) {
  KsSession *session = ks_window_get_session(window);
  for (guint i = 0; i < ks_session_count_panels(session); i++) {
    KsPanel *panel = ks_session_get_panel(session, i);
    KsSpec spec = *ks_panel_get_spec(panel);
    ks_spec_set_published(&spec, g_variant_get_boolean(wanted));
    if (!ks_spec_equal(&spec, ks_panel_get_spec(panel)))
      ks_panel_set_spec(panel, &spec, KS_FIT_SWITCH);
  }
}

static void refresh_published(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  guint with_forms = 0, published = 0;
  for (guint i = 0; i < ks_session_count_panels(session); i++) {
    const KsSpec *spec = ks_panel_get_spec(ks_session_get_panel(session, i));
    with_forms += (guint)ks_spec_has_published_form(spec);
    published += (guint)ks_spec_is_published(spec);
  }
  ks_window_enable(window, "published", with_forms > 0);
  ks_window_set_toggle(window, "published", with_forms > 0 && published == with_forms);
}

static void follow_panels(KsWindow *window, guint position, guint removed, guint added) {
  for (guint i = position; i < position + added; i++) {
    KsPanel *panel = ks_session_get_panel(ks_window_get_session(window), i);
    /* A panel that is moved is added again. */
    g_signal_handlers_disconnect_by_func(panel, refresh_published, window);
    KS_FOLLOW(panel, "spec-changed", refresh_published, window);
  }
  refresh_published(window);
}

static void refresh(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  guint count = ks_session_get_prepared(session) ? ks_session_count_panels(session) : 0;
  gboolean room = count > 0 && count < KS_MAXIMUM_PANELS;
  ks_window_enable(window, "duplicate", room);
  ks_window_enable(window, "add-stored", room);
  ks_window_enable(window, "open-coordinates", room);
  ks_window_enable(window, "open-features", room);
  ks_window_enable(window, "panel-features", count > 0);
  ks_window_enable(window, "maximise", count > 1);
  ks_window_enable(window, "align", count > 1);
  ks_window_set_toggle(window, "maximise", ks_session_get_maximised(session) != NULL);
  show_own_colours(window);
}

static void follow_study(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  KS_FOLLOW(session, "data-changed", refresh, window);
  KS_FOLLOW(session, "arrangement-changed", refresh, window);
  KS_FOLLOW(session, "active-changed", show_own_colours, window);
  KS_FOLLOW(session, "style-changed", show_own_colours, window);
  KS_FOLLOW(ks_session_get_panels(session), "items-changed", refresh, window);
  KS_FOLLOW(ks_session_get_panels(session), "items-changed", follow_panels, window);
  follow_panels(window, 0, 0, ks_session_count_panels(session));
  refresh(window);
}

void ks_panel_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "add-panel", .activate = on_add_panel, .parameter_type = "s"},
      {.name = "add-stored", .activate = on_add_stored, .parameter_type = "s"},
      {.name = "duplicate", .activate = on_duplicate},
      {.name = "open-coordinates", .activate = on_open_coordinates},
      {.name = "open-features", .activate = on_open_features},
      {.name = "panel-features", .activate = on_panel_features},
      {.name = "maximise", .state = "false", .change_state = on_maximise},
      {.name = "keep-colours", .state = "false", .change_state = on_keep_colours},
      {.name = "align", .activate = on_align},
      {.name = "published", .state = "false", .change_state = on_published},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  ks_window_follow_study(window, follow_study);
}
