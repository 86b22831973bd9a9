#include "ui/widgets/common/file-chooser.h"

#define CHOOSER_KEY "file-chooser"
#define LINGER_MILLISECONDS 2000

typedef struct {
  GtkWindow *window;
  KsFileChosenFunc chosen;
  gpointer data;
} Reply;

static void on_response(GtkFileChooser *chooser, int response, const Reply *reply) {
  g_autoptr(GFile) file = gtk_file_chooser_get_file(chooser);
  if (response != GTK_RESPONSE_ACCEPT || !file)
    return;
  if (g_file_peek_path(file))
    reply->chosen(reply->window, g_file_peek_path(file), reply->data);
  else
    gtk_widget_activate_action(GTK_WIDGET(reply->window), "win.toast", "s",
                               "Only files on this computer can be used");
}

/* GTK 4.22 crashes if a chooser is freed while it still looks up a folder for its path bar.
 * GTK 4.8 does not, and leaks while one lingers. */
static void release_chooser(gpointer chooser) {
  gtk_native_dialog_hide(chooser);
  gtk_native_dialog_set_transient_for(chooser, NULL);
  g_object_set_data(chooser, "reply", NULL);
  g_object_set_data(chooser, "reply-data", NULL);
  if (gtk_get_minor_version() > 8)
    g_timeout_add_once(LINGER_MILLISECONDS, g_object_unref, chooser);
  else
    g_object_unref(chooser);
}

void ks_choose_file(GtkWindow *window, const KsFileRequest *request, KsFileChosenFunc chosen,
                    gpointer data) {
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new(request->title, window, request->action, NULL, NULL);
  if (request->suggested_name)
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), request->suggested_name);
  Reply *reply = g_memdup2(&(Reply){window, chosen, data}, sizeof(Reply));
  g_object_set_data_full(G_OBJECT(chooser), "reply", reply, g_free);
  g_object_set_data_full(G_OBJECT(chooser), "reply-data", data, request->free_data);
  g_signal_connect(chooser, "response", G_CALLBACK(on_response), reply);
  /* GTK keeps no reference to a native dialog, so the window holds the latest. */
  g_object_set_data_full(G_OBJECT(window), CHOOSER_KEY, chooser, release_chooser);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}
