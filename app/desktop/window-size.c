#include "app/desktop/window-size.h"

#include "datasets/writers/file.h"
#include "ui/widgets/window/magnifier.h"
#include "ui/widgets/window/window.h"

#define GROUP "Window"

static char *get_path(void) {
  return g_build_filename(g_get_user_state_dir(), "kernelscope", "window.ini", NULL);
}

/* The size may have been saved on a screen that is no longer there. */
static GdkRectangle measure_screens(GtkWindow *window) {
  GListModel *monitors = gdk_display_get_monitors(gtk_widget_get_display(GTK_WIDGET(window)));
  GdkRectangle all = {0};
  for (guint i = 0; i < g_list_model_get_n_items(monitors); i++) {
    g_autoptr(GdkMonitor) monitor = g_list_model_get_item(monitors, i);
    GdkRectangle one;
    gdk_monitor_get_geometry(monitor, &one);
    gdk_rectangle_union(i ? &all : &one, &one, &all);
  }
  return all;
}

static void restore(GtkWindow *window) {
  g_autofree char *path = get_path();
  g_autoptr(GKeyFile) state = g_key_file_new();
  if (!g_key_file_load_from_file(state, path, G_KEY_FILE_NONE, NULL))
    return;
  /* A missing or damaged value reads as 0. */
  GdkRectangle room = measure_screens(window);
  int width = MIN(g_key_file_get_integer(state, GROUP, "width", NULL), room.width);
  int height = MIN(g_key_file_get_integer(state, GROUP, "height", NULL), room.height);
  if (width > 0 && height > 0)
    gtk_window_set_default_size(window, width, height);
  if (g_key_file_get_boolean(state, GROUP, "maximized", NULL))
    gtk_window_maximize(window);
}

/* GTK's default size follows the user's resizing, and stands still while maximised. */
static void note(GtkWindow *window, GParamSpec *unused, GKeyFile *state) {
  if (gtk_window_is_fullscreen(window) ||
      ks_is_magnified(adw_application_window_get_content(ADW_APPLICATION_WINDOW(window))))
    return;
  int width, height;
  gtk_window_get_default_size(window, &width, &height);
  g_key_file_set_integer(state, GROUP, "width", width);
  g_key_file_set_integer(state, GROUP, "height", height);
  g_key_file_set_boolean(state, GROUP, "maximized", gtk_window_is_maximized(window));
}

/* A closing window loses its state piece by piece, so what was last noted is what is saved. */
static void save(GtkWindow *window, GKeyFile *state) {
  g_signal_handlers_disconnect_by_data(window, state);
  g_autofree char *path = get_path();
  g_autofree char *folder = g_path_get_dirname(path);
  gsize size = 0;
  g_autofree char *text = g_key_file_to_data(state, &size, NULL);
  if (g_mkdir_with_parents(folder, 0700) == 0)
    ks_file_save(path, text, size, NULL);
}

static void free_state(gpointer state, GObject *window) {
  g_key_file_unref(state);
}

static void on_window_added(GtkApplication *application, GtkWindow *window) {
  if (!KS_IS_WINDOW(window))
    return;
  restore(window);
  GKeyFile *state = g_key_file_new();
  g_object_weak_ref(G_OBJECT(window), free_state, state);
  note(window, NULL, state);
  g_signal_connect(window, "notify::default-width", G_CALLBACK(note), state);
  g_signal_connect(window, "notify::default-height", G_CALLBACK(note), state);
  g_signal_connect(window, "notify::maximized", G_CALLBACK(note), state);
  g_signal_connect(window, "unmap", G_CALLBACK(save), state);
}

void ks_window_size_remember(GtkApplication *application) {
  g_signal_connect(application, "window-added", G_CALLBACK(on_window_added), NULL);
}
