#include "app/desktop/window-size.h"

#include "app/desktop/application.h"
#include "ui/widgets/window/magnifier.h"
#include "ui/widgets/window/window.h"

typedef struct {
  GSettings *settings;
  int width, height;
  gboolean is_maximized;
} Size;

static void store(const Size *size) {
  g_settings_set(size->settings, "window-size", "(ii)", size->width, size->height);
  g_settings_set_boolean(size->settings, "window-maximized", size->is_maximized);
}

/* The size was once kept in a file. A missing or damaged value there reads as 0. */
static void carry_over(GSettings *settings) {
  g_autoptr(GVariant) stored = g_settings_get_user_value(settings, "window-size");
  g_autofree char *path =
      g_build_filename(g_get_user_state_dir(), "kernelscope", "window.ini", NULL);
  g_autoptr(GKeyFile) file = g_key_file_new();
  if (!stored && g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL))
    store(&(Size){settings, g_key_file_get_integer(file, "Window", "width", NULL),
                  g_key_file_get_integer(file, "Window", "height", NULL),
                  g_key_file_get_boolean(file, "Window", "maximized", NULL)});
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

static void restore(GtkWindow *window, GSettings *settings) {
  int width, height;
  g_settings_get(settings, "window-size", "(ii)", &width, &height);
  GdkRectangle room = measure_screens(window);
  if (width > 0 && height > 0 && room.width > 0)
    gtk_window_set_default_size(window, MIN(width, room.width), MIN(height, room.height));
  if (g_settings_get_boolean(settings, "window-maximized"))
    gtk_window_maximize(window);
}

/* GTK's default size follows the user's resizing, and stands still while maximised. */
static void note(GtkWindow *window, GParamSpec *unused, Size *size) {
  if (gtk_window_is_fullscreen(window) ||
      ks_is_magnified(adw_application_window_get_content(ADW_APPLICATION_WINDOW(window))))
    return;
  gtk_window_get_default_size(window, &size->width, &size->height);
  size->is_maximized = gtk_window_is_maximized(window);
}

/* A closing window loses its state piece by piece, so what was last noted is what is saved. */
static void save(GtkWindow *window, Size *size) {
  g_signal_handlers_disconnect_by_data(window, size);
  store(size);
}

static void free_size(gpointer size, GObject *window) {
  g_object_unref(((Size *)size)->settings);
  g_free(size);
}

static void on_window_added(GtkApplication *application, GtkWindow *window) {
  if (!KS_IS_WINDOW(window))
    return;
  Size *size = g_new0(Size, 1);
  size->settings = g_settings_new(KS_APPLICATION_ID);
  g_object_weak_ref(G_OBJECT(window), free_size, size);
  carry_over(size->settings);
  restore(window, size->settings);
  note(window, NULL, size);
  g_signal_connect(window, "notify::default-width", G_CALLBACK(note), size);
  g_signal_connect(window, "notify::default-height", G_CALLBACK(note), size);
  g_signal_connect(window, "notify::maximized", G_CALLBACK(note), size);
  g_signal_connect(window, "unmap", G_CALLBACK(save), size);
}

void ks_window_size_remember(GtkApplication *application) {
  GSettingsSchemaSource *schemas = g_settings_schema_source_get_default();
  g_autoptr(GSettingsSchema) schema =
      schemas ? g_settings_schema_source_lookup(schemas, KS_APPLICATION_ID, TRUE) : NULL;
  if (schema)
    g_signal_connect(application, "window-added", G_CALLBACK(on_window_added), NULL);
}
