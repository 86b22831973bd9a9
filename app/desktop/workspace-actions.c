#include "app/desktop/workspace-actions.h"

#include "app/desktop/actions.h"
#include "app/desktop/export.h"
#include "ui/widgets/file-chooser.h"
#include "ui/widgets/recent-files.h"
#include "ui/widgets/support.h"

#define STATE_KEY "workspace"

typedef struct {
  KsDocument *document;
  KsHistory *history;
  KsLeaveFunc leave; /* What waits for an answer or a save. */
  char *argument;
  gboolean asking;
} State;

static State *get_state(KsWindow *window) {
  return g_object_get_data(G_OBJECT(window), STATE_KEY);
}

static void free_state(gpointer data) {
  State *state = data;
  g_object_unref(state->document);
  g_object_unref(state->history);
  g_free(state->argument);
  g_free(state);
}

KsDocument *ks_window_get_document(KsWindow *window) {
  return get_state(window)->document;
}

KsHistory *ks_window_get_history(KsWindow *window) {
  return get_state(window)->history;
}

/* The workspace's path, unless a lesson shows in its place. */
static const char *get_shown_path(KsWindow *window) {
  KsDocument *document = ks_window_get_document(window);
  return ks_document_is_held(document) ? NULL : ks_document_get_path(document);
}

static void finish_leaving(KsWindow *window, gboolean agreed) {
  State *state = get_state(window);
  KsLeaveFunc leave = state->leave;
  g_autofree char *argument = g_steal_pointer(&state->argument);
  state->leave = NULL;
  if (leave && agreed)
    leave(window, argument);
}

static void choose_name(KsWindow *window, gboolean then_leave);

static void on_answer(KsWindow *window, const char *response) {
  State *state = get_state(window);
  const char *path = ks_document_get_path(state->document);
  if (!state->asking)
    return;
  state->asking = FALSE;
  if (g_str_equal(response, "save") && path)
    ks_document_save(state->document, path);
  else if (g_str_equal(response, "save"))
    choose_name(window, TRUE);
  else
    finish_leaving(window, g_str_equal(response, "discard"));
}

static void ask(KsWindow *window, const char *path) {
  g_autofree char *name = path ? g_filename_display_basename(path) : NULL;
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(window), "Save Changes?", NULL));
  gtk_widget_set_name(GTK_WIDGET(dialog), "save-changes");
  gboolean blank = get_shown_path(window) && !ks_window_shows_data(window);
  if (!path)
    adw_message_dialog_set_body(
        dialog, "Your panels, settings and selection are not saved. A workspace keeps them.");
  else
    adw_message_dialog_format_body(
        dialog, "The workspace “%s” has changes that are not saved.%s", name,
        blank ? " The canvas has too few points, so Save keeps what the panels last showed." : "");
  adw_message_dialog_add_responses(dialog, "cancel", "_Cancel", "discard", "_Discard", "save",
                                   path ? "_Save" : "_Save…", NULL);
  adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "save");
  adw_message_dialog_set_close_response(dialog, "cancel");
  KS_FOLLOW(dialog, "response", on_answer, window);
  get_state(window)->asking = TRUE;
  gtk_window_present(GTK_WINDOW(dialog));
}

static void destroy_window(KsWindow *window, const char *unused) {
  gtk_window_destroy(GTK_WINDOW(window));
}

void ks_window_leave_workspace(KsWindow *window, KsLeaveFunc leave, const char *argument) {
  State *state = get_state(window);
  if (state->asking)
    return;
  state->leave = leave;
  g_free(state->argument);
  state->argument = g_strdup(argument);
  if (ks_document_is_saving(state->document))
    return;
  if (ks_document_has_unsaved_work(state->document, leave == destroy_window))
    ask(window, ks_document_get_path(state->document));
  else
    finish_leaving(window, TRUE);
}

static gboolean on_close_request(KsWindow *window) {
  KsDocument *document = ks_window_get_document(window);
  if (!ks_document_is_saving(document) && !ks_document_has_unsaved_work(document, TRUE))
    return GDK_EVENT_PROPAGATE;
  ks_window_leave_workspace(window, destroy_window, NULL);
  return GDK_EVENT_STOP;
}

static void on_saved(KsWindow *window, gboolean succeeded) {
  const char *path = get_shown_path(window);
  if (succeeded && path)
    ks_recent_files_add(path);
  finish_leaving(window, succeeded);
}

static void on_opened(KsWindow *window) {
  ks_recent_files_add(ks_document_get_path(ks_window_get_document(window)));
  ks_history_clear(get_state(window)->history);
}

static void on_trouble(KsWindow *window, const char *heading, const char *message) {
  ks_window_alert(window, heading, message);
}

static void on_file_chosen(GtkWindow *window, const char *chosen, gpointer then_leave) {
  KsDocument *document = ks_window_get_document(KS_WINDOW(window));
  gboolean complete = ks_workspace_is_path(chosen);
  g_autofree char *path = g_strconcat(chosen, complete ? "" : KS_WORKSPACE_SUFFIX, NULL);
  /* The chooser asked about replacing only the name as it was typed. */
  if (!complete && g_file_test(path, G_FILE_TEST_EXISTS)) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *message =
        g_strdup_printf("“%s” already exists. To replace it, choose it by its whole name.", name);
    on_trouble(KS_WINDOW(window), "Could Not Save the Workspace", message);
  } else if (!ks_document_is_saving(document)) {
    /* A question whose chooser was cancelled must not be answered by a later save. */
    if (!then_leave)
      finish_leaving(KS_WINDOW(window), FALSE);
    (ks_document_is_held(document) && !then_leave ? ks_document_save_copy
                                                  : ks_document_save)(document, path);
  }
}

static char *suggest_name(KsWindow *window) {
  const char *path = get_shown_path(window);
  if (path)
    return g_filename_display_basename(path);
  const KsPrepared *prepared = ks_session_get_prepared(ks_window_get_session(window));
  return ks_export_suggest_name(prepared, KS_WORKSPACE_SUFFIX);
}

/* Behind a blank canvas the session still holds the last data, which nobody means to save. */
static gboolean check_shown(KsWindow *window) {
  if (!ks_window_shows_data(window))
    ks_window_toast(window, "Not saved: paint some points first");
  return ks_window_shows_data(window);
}

static void choose_name(KsWindow *window, gboolean then_leave) {
  g_autofree char *name = suggest_name(window);
  ks_choose_file(GTK_WINDOW(window),
                 &(KsFileRequest){"Save Workspace", GTK_FILE_CHOOSER_ACTION_SAVE, name},
                 on_file_chosen, GINT_TO_POINTER(then_leave));
}

static void on_save_as(GSimpleAction *action, GVariant *unused, gpointer window) {
  if (check_shown(window))
    choose_name(window, FALSE);
}

static void on_save(GSimpleAction *action, GVariant *unused, gpointer window) {
  if (!get_shown_path(window))
    on_save_as(action, NULL, window);
  else if (check_shown(window))
    ks_document_save(ks_window_get_document(window), get_shown_path(window));
}

static void on_undo(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_history_undo(get_state(window)->history);
}

static void on_redo(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_history_redo(get_state(window)->history);
}

static void show_history(KsWindow *window) {
  ks_action_enable(window, "undo", ks_history_can_undo(get_state(window)->history));
  ks_action_enable(window, "redo", ks_history_can_redo(get_state(window)->history));
}

static void show_document(KsWindow *window) {
  KsDocument *document = ks_window_get_document(window);
  const char *path = get_shown_path(window);
  g_autofree char *name = path ? g_filename_display_basename(path) : NULL;
  gboolean can_save =
      ks_session_get_prepared(ks_window_get_session(window)) && !ks_document_is_saving(document);
  ks_action_enable(window, "save", can_save);
  ks_action_enable(window, "save-as", can_save);
  ks_window_set_workspace(window, name, ks_document_is_modified(document));
}

/* Work in the background may outlive the window, and must not reach it. */
static void on_unrealize(KsWindow *window) {
  State *state = get_state(window);
  g_signal_handlers_disconnect_by_data(state->document, window);
  g_signal_handlers_disconnect_by_data(state->history, window);
  ks_document_cancel_open(state->document);
}

void ks_workspace_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "save", .activate = on_save},
      {.name = "save-as", .activate = on_save_as},
      {.name = "undo", .activate = on_undo},
      {.name = "redo", .activate = on_redo},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  KsSession *session = ks_window_get_session(window);
  State *state = g_new0(State, 1);
  state->document = ks_document_new(session);
  state->history = ks_history_new(session);
  g_object_set_data_full(G_OBJECT(window), STATE_KEY, state, free_state);
  KS_FOLLOW(state->history, "changed", show_history, window);
  KS_FOLLOW(state->document, "changed", show_document, window);
  KS_FOLLOW(state->document, "opened", on_opened, window);
  KS_FOLLOW(state->document, "saved", on_saved, window);
  KS_FOLLOW(state->document, "trouble", on_trouble, window);
  g_signal_connect(window, "close-request", G_CALLBACK(on_close_request), NULL);
  g_signal_connect(window, "unrealize", G_CALLBACK(on_unrealize), NULL);
  show_history(window);
  show_document(window);
}
