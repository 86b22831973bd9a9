#include "app/desktop/actions.h"

#include "app/desktop/saving.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/opening/recent-files.h"

static void destroy_window(KsWindow *window, const char *unused) {
  gtk_window_destroy(GTK_WINDOW(window));
}

static void leave_own_study(KsWindow *window, const char *unused) {
  ks_saving_leave(window, ks_studies_get_own(ks_window_get_studies(window)), TRUE, destroy_window,
                  NULL);
}

/* What is tried out during a lesson is not asked about. */
static gboolean on_close_request(KsWindow *window) {
  KsStudies *studies = ks_window_get_studies(window);
  KsPaintedStudy *painted = ks_studies_get_painted_study(studies);
  if (painted && ks_saving_is_needed(ks_painted_study_get_study(painted), TRUE))
    ks_saving_leave(window, ks_painted_study_get_study(painted), TRUE, leave_own_study, NULL);
  else if (ks_saving_is_needed(ks_studies_get_own(studies), TRUE))
    leave_own_study(window, NULL);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void on_saved(KsWindow *window, gboolean succeeded) {
  const char *path = ks_document_get_path(ks_window_get_document(window));
  if (succeeded && path)
    ks_recent_files_add(path);
}

static void on_opened(KsWindow *window) {
  on_saved(window, TRUE);
}

static void on_trouble(KsWindow *window, const char *heading, const char *message) {
  ks_window_alert(window, heading, message);
}

/* Behind a blank canvas the study still holds the last points, which nobody means to save. */
static gboolean check_shown(KsWindow *window) {
  if (!ks_window_shows_data(window))
    ks_window_toast(window, "Not saved: paint some points first");
  return ks_window_shows_data(window);
}

static void on_save_as(GSimpleAction *action, GVariant *unused, gpointer window) {
  if (check_shown(window))
    ks_saving_choose_name(window, ks_window_get_study(window));
}

static void on_save(GSimpleAction *action, GVariant *unused, gpointer window) {
  KsDocument *document = ks_window_get_document(window);
  if (!ks_document_get_path(document))
    on_save_as(action, NULL, window);
  else if (check_shown(window))
    ks_document_save(document, ks_document_get_path(document));
}

static void on_undo(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_history_undo(ks_window_get_history(window));
}

static void on_redo(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_history_redo(ks_window_get_history(window));
}

static void show_history(KsWindow *window) {
  ks_window_enable(window, "undo", ks_history_can_undo(ks_window_get_history(window)));
  ks_window_enable(window, "redo", ks_history_can_redo(ks_window_get_history(window)));
}

static void show_document(KsWindow *window) {
  KsDocument *document = ks_window_get_document(window);
  const char *path = ks_document_get_path(document);
  g_autofree char *name = path ? g_filename_display_basename(path) : NULL;
  gboolean can_save =
      ks_session_get_prepared(ks_window_get_session(window)) && !ks_document_is_saving(document);
  ks_window_enable(window, "save", can_save);
  ks_window_enable(window, "save-as", can_save);
  ks_window_set_workspace(window, name, ks_document_is_modified(document));
}

static void follow_study(KsWindow *window) {
  KsDocument *document = ks_window_get_document(window);
  KS_FOLLOW(ks_window_get_history(window), "changed", show_history, window);
  KS_FOLLOW(document, "changed", show_document, window);
  KS_FOLLOW(document, "opened", on_opened, window);
  KS_FOLLOW(document, "saved", on_saved, window);
  KS_FOLLOW(document, "trouble", on_trouble, window);
  show_history(window);
  show_document(window);
}

void ks_workspace_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "save", .activate = on_save},
      {.name = "save-as", .activate = on_save_as},
      {.name = "undo", .activate = on_undo},
      {.name = "redo", .activate = on_redo},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  g_signal_connect(window, "close-request", G_CALLBACK(on_close_request), NULL);
  ks_window_follow_study(window, follow_study);
}
