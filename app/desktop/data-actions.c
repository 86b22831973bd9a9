#include "app/desktop/actions.h"
#include "app/desktop/saving.h"
#include "datasets/catalogue/catalogue.h"
#include "datasets/options/option-list.h"
#include "ui/study/lessons/lesson.h"
#include "ui/widgets/common/file-chooser.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/opening/import-view.h"
#include "ui/widgets/opening/recent-files.h"

static void replace_own_work(KsWindow *window, const char *source) {
  KsStudies *studies = ks_window_get_studies(window);
  ks_study_open(ks_studies_get_own(studies), source);
  ks_studies_show_own(studies);
}

static void open_source(KsWindow *window, const char *source) {
  KsStudies *studies = ks_window_get_studies(window);
  if (ks_lesson_is_path(source)) {
    ks_studies_open_lesson(studies, source);
  } else if (ks_studies_get_lesson(studies) && !ks_workspace_is_path(source)) {
    /* Data opened during a lesson is for trying out: the user's own work stays aside. */
    ks_studies_leave_painting(studies);
    ks_study_open(ks_studies_get_lesson(studies), source);
  } else {
    ks_saving_leave(window, ks_studies_get_own(studies), FALSE, replace_own_work, source);
  }
}

static void on_open(GSimpleAction *action, GVariant *source, gpointer window) {
  const char *text = g_variant_get_string(source, NULL);
  g_autofree char *path = g_filename_from_uri(text, NULL, NULL);
  open_source(window, path ? path : text);
}

static void on_file_chosen(GtkWindow *window, const char *path, gpointer unused) {
  open_source(KS_WINDOW(window), path);
}

static void on_open_file(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_choose_file(window,
                 &(KsFileRequest){.title = "Open Data, a Workspace or a Lesson",
                                  .action = GTK_FILE_CHOOSER_ACTION_OPEN},
                 on_file_chosen, NULL);
}

static void on_open_folder(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_choose_file(window,
                 &(KsFileRequest){.title = "Open a Folder of Texts or Images",
                                  .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER},
                 on_file_chosen, NULL);
}

static gboolean on_drop(KsWindow *window, const GValue *value) {
  const GSList *files = g_value_get_boxed(value);
  const char *path = files ? g_file_peek_path(files->data) : NULL;
  if (!path || files->next)
    ks_window_toast(window, "Drop one file or folder from this computer");
  else
    open_source(window, path);
  return TRUE;
}

static void open_imported(GtkWindow *window, const KsDataOptions *options) {
  ks_session_open(ks_window_get_session(KS_WINDOW(window)), options);
}

static void on_import(GSimpleAction *action, GVariant *unused, gpointer window) {
  KsSession *session = ks_window_get_session(window);
  if (ks_session_get_options(session)->table)
    ks_window_toast(window, "A painting has no import options");
  else if (ks_session_get_options(session)->source)
    ks_import_view_present(window, ks_session_get_options(session), open_imported);
}

static void on_cancel_load(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_session_cancel_load(ks_window_get_session(window));
}

static gboolean is_own_file(const KsDataOptions *options) {
  return !options->table && !ks_catalogue_find(options->source) &&
         g_file_test(options->source, G_FILE_TEST_EXISTS);
}

/* A workspace is opened again with the encoding, so that the rest of it is kept. */
static void open_decoded(GtkWindow *window, const KsDataOptions *options) {
  KsDocument *document = ks_window_get_document(KS_WINDOW(window));
  g_autofree char *path = g_strdup(ks_document_get_failed_path(document, options));
  g_autoptr(KsView) view = ks_view_new();
  ks_data_options_copy(&view->options, options);
  guint64 encoding = G_GUINT64_CONSTANT(1) << (ks_option_find("encoding") - ks_option_list());
  if (path)
    ks_document_open(document, path, &(KsOverrides){view, encoding});
  else
    open_imported(window, options);
}

static void on_mend(AdwMessageDialog *dialog, const char *response, KsWindow *window) {
  KsDataOptions options = *(KsDataOptions *)g_object_get_data(G_OBJECT(dialog), "options");
  gboolean is_workspace = g_str_equal(response, "encoding") &&
                          ks_document_get_failed_path(ks_window_get_document(window), &options);
  /* The names in such a workspace may have lost letters, which opening it puts back. */
  if (is_workspace)
    ks_data_options_forget_names(&options);
  ks_import_view_present(GTK_WINDOW(window), &options, is_workspace ? open_decoded : open_imported);
}

static void on_load_failed(KsWindow *window, const GError *error, const KsDataOptions *options) {
  AdwMessageDialog *dialog = ks_window_alert(window, "Could Not Load the Data", error->message);
  if (!is_own_file(options))
    return;
  g_object_set_data_full(G_OBJECT(dialog), "options", ks_data_options_share(options),
                         ks_shared_unref);
  gboolean needs_encoding = g_error_matches(error, KS_ERROR, KS_ERROR_ENCODING);
  if (needs_encoding) {
    adw_message_dialog_add_response(dialog, "encoding", "Choose the _Encoding…");
    adw_message_dialog_set_response_appearance(dialog, "encoding", ADW_RESPONSE_SUGGESTED);
  } else {
    adw_message_dialog_add_response(dialog, "import", "_Import Options…");
  }
  g_signal_connect(dialog, "response::encoding", G_CALLBACK(on_mend), window);
  g_signal_connect(dialog, "response::import", G_CALLBACK(on_mend), window);
}

static void remember_file(KsWindow *window) {
  const KsDataOptions *options =
      &ks_session_get_prepared(ks_window_get_session(window))->split->options;
  if (is_own_file(options) &&
      !ks_studies_is_lesson_data(ks_window_get_studies(window), options->source))
    ks_recent_files_add(options->source);
}

static void follow_study(KsWindow *window) {
  KS_FOLLOW(ks_window_get_session(window), "load-failed", on_load_failed, window);
  KS_FOLLOW(ks_window_get_session(window), "data-changed", remember_file, window);
}

void ks_data_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "open", .activate = on_open, .parameter_type = "s"},
      {.name = "open-file", .activate = on_open_file},
      {.name = "open-folder", .activate = on_open_folder},
      {.name = "import", .activate = on_import},
      {.name = "cancel-load", .activate = on_cancel_load},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  ks_window_follow_study(window, follow_study);
  GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  /* Ahead of any entry under the pointer, which would take the path as text. */
  gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(target), GTK_PHASE_CAPTURE);
  KS_FOLLOW(target, "drop", on_drop, window);
  gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(target));
}
