#include "app/desktop/saving.h"

#include "app/desktop/export.h"
#include "ui/widgets/common/file-chooser.h"
#include "ui/widgets/common/support.h"

#define QUESTION "save-changes"

/* A save, and what waits for it. */
typedef struct {
  KsWindow *window; /* Weak. */
  KsStudy *study;
  gboolean answered;
  KsLeaveFunc leave; /* May be NULL. */
  char *argument;
} Saving;

static void clear_saving(gpointer data) {
  Saving *saving = data;
  g_clear_weak_pointer(&saving->window);
  g_object_unref(saving->study);
  g_free(saving->argument);
}
KS_DEFINE_SHARED(Saving)

static Saving *new_saving(KsWindow *window, KsStudy *study) {
  Saving *saving = ks_shared_new(sizeof *saving, clear_saving);
  g_set_weak_pointer(&saving->window, window);
  saving->study = g_object_ref(study);
  return saving;
}

static void release(gpointer saving, GClosure *closure) {
  ks_shared_unref(saving);
}

static void on_saved(KsDocument *document, gboolean succeeded, Saving *waiting) {
  g_autoptr(Saving) saving = ks_shared_ref(waiting);
  g_signal_handlers_disconnect_by_data(document, saving);
  if (succeeded && saving->window && saving->leave)
    saving->leave(saving->window, saving->argument);
  /* The window hears only of the study on show. */
  else if (!succeeded && saving->window && saving->study != ks_window_get_study(saving->window))
    ks_window_toast(saving->window, "Your own workspace could not be saved");
}

static void await_save(Saving *saving) {
  g_signal_connect_data(ks_study_get_document(saving->study), "saved", G_CALLBACK(on_saved),
                        ks_shared_ref(saving), release, 0);
}

static void save(Saving *saving, const char *path) {
  KsDocument *document = ks_study_get_document(saving->study);
  if (ks_document_is_saving(document))
    return;
  await_save(saving);
  ks_document_save(document, path);
}

static void on_file_chosen(GtkWindow *window, const char *chosen, gpointer saving) {
  gboolean complete = ks_workspace_is_path(chosen);
  g_autofree char *path = g_strconcat(chosen, complete ? "" : KS_WORKSPACE_SUFFIX, NULL);
  /* The chooser asked about replacing only the name as it was typed. */
  if (complete || !g_file_test(path, G_FILE_TEST_EXISTS)) {
    save(saving, path);
    return;
  }
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *message =
      g_strdup_printf("“%s” already exists. To replace it, choose it by its whole name.", name);
  ks_window_alert(KS_WINDOW(window), "Could Not Save the Workspace", message);
}

static void choose_name(Saving *saving) {
  const char *path = ks_document_get_path(ks_study_get_document(saving->study));
  const KsPrepared *prepared = ks_session_get_prepared(ks_study_get_session(saving->study));
  g_autofree char *name = path ? g_filename_display_basename(path)
                               : ks_export_suggest_name(prepared, KS_WORKSPACE_SUFFIX);
  ks_choose_file(
      GTK_WINDOW(saving->window),
      &(KsFileRequest){"Save Workspace", GTK_FILE_CHOOSER_ACTION_SAVE, name, ks_shared_unref},
      on_file_chosen, ks_shared_ref(saving));
}

void ks_saving_choose_name(KsWindow *window, KsStudy *study) {
  g_autoptr(Saving) saving = new_saving(window, study);
  choose_name(saving);
}

static void on_answer(AdwMessageDialog *dialog, const char *response, Saving *saving) {
  const char *path = ks_document_get_path(ks_study_get_document(saving->study));
  if (saving->answered || !saving->window)
    return;
  saving->answered = TRUE;
  /* The dialog may outlive the window, and GTK would follow a stale pointer to it. */
  gtk_window_set_transient_for(GTK_WINDOW(dialog), NULL);
  if (g_str_equal(response, "save") && path)
    save(saving, path);
  else if (g_str_equal(response, "save"))
    choose_name(saving);
  else if (g_str_equal(response, "discard"))
    saving->leave(saving->window, saving->argument);
}

static gboolean is_asking(KsWindow *window) {
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  for (const GList *each = windows; each; each = each->next)
    if (gtk_window_get_transient_for(each->data) == GTK_WINDOW(window) &&
        g_str_equal(gtk_widget_get_name(each->data), QUESTION))
      return TRUE;
  return FALSE;
}

static void ask(Saving *saving) {
  KsWindow *window = saving->window;
  const char *path = ks_document_get_path(ks_study_get_document(saving->study));
  g_autofree char *name = path ? g_filename_display_basename(path) : NULL;
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(window), "Save Changes?", NULL));
  gtk_widget_set_name(GTK_WIDGET(dialog), QUESTION);
  gboolean blank = saving->study == ks_window_get_study(window) && !ks_window_shows_data(window);
  if (!path)
    adw_message_dialog_format_body(
        dialog, "Your work on %s is not saved. A workspace keeps it.",
        ks_session_get_prepared(ks_study_get_session(saving->study))->split->dataset->name);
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
  g_signal_connect_data(dialog, "response", G_CALLBACK(on_answer), ks_shared_ref(saving), release,
                        0);
  gtk_window_present(GTK_WINDOW(dialog));
}

gboolean ks_saving_is_needed(KsStudy *study, gboolean is_closing) {
  KsDocument *document = ks_study_get_document(study);
  return ks_document_is_saving(document) || ks_document_has_unsaved_work(document, is_closing);
}

void ks_saving_leave(KsWindow *window, KsStudy *study, gboolean is_closing, KsLeaveFunc leave,
                     const char *argument) {
  if (is_asking(window))
    return;
  g_autoptr(Saving) saving = new_saving(window, study);
  saving->leave = leave;
  saving->argument = g_strdup(argument);
  if (ks_document_is_saving(ks_study_get_document(study)))
    await_save(saving);
  else if (ks_saving_is_needed(study, is_closing))
    ask(saving);
  else
    leave(window, saving->argument);
}
