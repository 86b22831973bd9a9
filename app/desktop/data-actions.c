#include "app/desktop/actions.h"
#include "ui/widgets/file-chooser.h"

static void open_source(KsWindow *window, const char *source) {
  KsSession *session = ks_window_get_session(window);
  const KsDataOptions *now = ks_session_get_options(session);
  /* The other options speak of the old data's columns and rows. */
  g_auto(KsDataOptions) options = {.source = g_strdup(source),
                                   .holdout = now->test_file ? KS_WINDOW_HOLDOUT : now->holdout,
                                   .seed = now->seed};
  ks_session_open(session, &options);
}

static void on_open(GSimpleAction *action, GVariant *source, gpointer window) {
  open_source(window, g_variant_get_string(source, NULL));
}

static void on_file_chosen(GtkWindow *window, const char *path, gpointer unused) {
  open_source(KS_WINDOW(window), path);
}

static void on_open_file(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_choose_file(window, &(KsFileRequest){"Open Data", GTK_FILE_CHOOSER_ACTION_OPEN, NULL},
                 on_file_chosen, NULL);
}

static void on_cancel_load(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_session_cancel_load(ks_window_get_session(window));
}

void ks_data_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "open", .activate = on_open, .parameter_type = "s"},
      {.name = "open-file", .activate = on_open_file},
      {.name = "cancel-load", .activate = on_cancel_load},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
}
