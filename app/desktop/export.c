#include "app/desktop/export.h"

#include "datasets/writers/target.h"
#include "engine/core/context.h"
#include "ui/widgets/common/file-chooser.h"

#include <string.h>

typedef struct {
  const KsExportKind *kind;
  KsPrepared *prepared;
  gpointer subject;
  GPtrArray *panel_files;
  char *ending, *path;
  GWeakRef window;
} Export;

static void clear_export(gpointer data) {
  Export *export = data;
  ks_shared_unref(export->prepared);
  ks_shared_unref(export->subject);
  g_ptr_array_unref(export->panel_files);
  g_free(export->ending);
  g_free(export->path);
  g_weak_ref_clear(&export->window);
}

static gboolean complete_path(Export *export, GError **error) {
  g_autofree char *typed = g_filename_display_basename(export->path);
  const char *ending = strrchr(typed, '.');
  for (const char *const *each = export->kind->endings; ending && *each; each++)
    if (g_ascii_strcasecmp(ending, *each) == 0)
      return TRUE;
  g_autofree char *bare = export->path;
  export->path = g_strconcat(bare, export->ending, NULL);
  /* The chooser has not asked about replacing this one. */
  if (!g_file_test(export->path, G_FILE_TEST_EXISTS))
    return TRUE;
  g_set_error(error, KS_ERROR, KS_ERROR_USAGE,
              "“%s%s” exists already. To replace it, give its whole name.", typed, export->ending);
  return FALSE;
}

static void write_file(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  Export *export = data;
  GError *error = NULL;
  if (complete_path(export, &error) &&
      ks_target_check_all(&export->prepared->split->options, export->panel_files, export->path,
                          &error) &&
      export->kind->write(export->prepared, export->subject, export->path, &error))
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
}

static void on_written(GObject *application, GAsyncResult *result, gpointer data) {
  Export *export = data;
  g_autoptr(KsWindow) window = g_weak_ref_get(&export->window);
  g_autoptr(GError) error = NULL;
  g_autofree char *name = g_filename_display_basename(export->path);
  g_autofree char *done = g_strdup_printf("Saved %s as “%s”", export->kind->noun, name);
  g_task_propagate_boolean(G_TASK(result), &error);
  if (window && error)
    ks_window_alert(window, "Could Not Export", error->message);
  else if (window)
    ks_window_toast(window, done);
  else if (error)
    g_printerr("Could not export: %s\n", error->message);
  g_application_release(G_APPLICATION(application));
}

static void on_chosen(GtkWindow *window, const char *path, gpointer data) {
  Export *export = data;
  if (export->path)
    return;
  export->path = g_strdup(path);
  /* Closing the last window must not cut the write short. */
  GtkApplication *application = gtk_window_get_application(window);
  g_application_hold(G_APPLICATION(application));
  g_autoptr(GTask) task = g_task_new(application, NULL, on_written, export);
  g_task_set_task_data(task, ks_shared_ref(export), ks_shared_unref);
  g_task_run_in_thread(task, write_file);
}

char *ks_export_suggest_name(const KsPrepared *prepared, const char *suffix) {
  g_autofree char *stem = g_filename_display_basename(prepared->split->options.source);
  char *dot = strchr(stem + 1, '.');
  if (dot)
    *dot = '\0';
  return g_strconcat(stem, suffix, NULL);
}

static void start(KsWindow *window, const KsPrepared *prepared, const KsExportKind *kind,
                  gconstpointer subject, const char *suffix) {
  Export *export = ks_shared_new(sizeof *export, clear_export);
  *export = (Export){kind, ks_shared_ref(prepared), ks_shared_ref(subject),
                     ks_study_list_inputs(ks_window_get_study(window)),
                     .ending = g_strdup(strrchr(suffix, '.'))};
  g_weak_ref_init(&export->window, window);
  g_autofree char *name = ks_export_suggest_name(prepared, suffix);
  ks_choose_file(GTK_WINDOW(window),
                 &(KsFileRequest){kind->title, GTK_FILE_CHOOSER_ACTION_SAVE, name, ks_shared_unref},
                 on_chosen, export);
}

void ks_export_start(KsWindow *window, const KsExportKind *kind, gconstpointer subject,
                     const char *suffix) {
  start(window, ks_session_get_prepared(ks_window_get_session(window)), kind, subject, suffix);
}

void ks_export_start_for_panel(KsWindow *window, const KsExportKind *kind, gconstpointer subject,
                               const char *suffix) {
  start(window, ks_panel_get_prepared(ks_session_get_active(ks_window_get_session(window))), kind,
        subject, suffix);
}
