#include "app/desktop/recovering.h"

#include "ui/study/recovery.h"
#include "ui/widgets/common/support.h"

#include <glib/gstdio.h>

static void on_response(KsWindow *window, const char *response, GObject *dialog) {
  const char *path = g_object_get_data(dialog, "path");
  if (g_str_equal(response, "discard"))
    ks_recovery_discard(path);
  if (g_str_equal(response, "recover")) {
    ks_studies_show_own(ks_window_get_studies(window));
    ks_recovery_restore(g_object_get_data(dialog, "recovery"), path);
  }
}

static void offer(KsWindow *window, KsRecovery *recovery, const char *path) {
  GStatBuf status = {0};
  g_stat(path, &status);
  g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(status.st_mtime);
  g_autofree char *when = g_date_time_format(time, "%-e %B at %H:%M");
  g_autofree char *body = g_strdup_printf(
      "Kernelscope stopped before the groups and corrections of %s were saved.", when);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(window), "Recover Your Edits?", body));
  gtk_widget_set_name(GTK_WIDGET(dialog), "recover-edits");
  adw_message_dialog_add_responses(dialog, "later", "_Later", "discard", "_Discard", "recover",
                                   "_Recover", NULL);
  adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance(dialog, "recover", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "recover");
  adw_message_dialog_set_close_response(dialog, "later");
  g_object_set_data_full(G_OBJECT(dialog), "path", g_strdup(path), g_free);
  g_object_set_data_full(G_OBJECT(dialog), "recovery", g_object_ref(recovery), g_object_unref);
  KS_FOLLOW(dialog, "response", on_response, window);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void release(gpointer recovery, GClosure *closure) {
  g_object_unref(recovery);
}

void ks_recovering_start(KsWindow *window) {
  KsRecovery *recovery = ks_recovery_new(ks_studies_get_own(ks_window_get_studies(window)));
  g_signal_connect_data(window, "unrealize", G_CALLBACK(ks_recovery_close), recovery, release,
                        G_CONNECT_SWAPPED);
  g_autofree char *left = ks_recovery_find();
  if (left)
    offer(window, recovery, left);
}
