/* The window on a desktop: About, the remembered size, and launches from a file manager. */
#include "app/desktop/window-size.h"
#include "datasets/catalogue/catalogue.h"
#include "tests/ui/window.h"

#include <gio/gdesktopappinfo.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

static gboolean shows(gpointer root, const char *text) {
  GtkLabel *label;
  for (guint i = 0; (label = ks_test_find_nth(root, "GtkLabel", i)); i++)
    if (strstr(gtk_label_get_text(label), text))
      return TRUE;
  return FALSE;
}

static KsWindow *open_window(void) {
  return ks_test_open_window("iris --method pca");
}

static void test_about(void) {
  KsWindow *window = open_window();
  g_assert_true(gtk_widget_activate_action(GTK_WIDGET(window), "win.about", NULL));
  AdwAboutWindow *about = ks_test_find_anywhere("AdwAboutWindow");
  g_assert_cmpstr(adw_about_window_get_version(about), ==, KS_VERSION);
  for (const KsCatalogueEntry *entry = ks_catalogue(); entry->name; entry++)
    if (entry->origin != KS_ORIGIN_GENERATED)
      g_assert_true(entry->credit && shows(about, entry->credit) && shows(about, entry->title));
  g_assert_true(shows(about, "Ashtiani") && shows(about, "Unsupervised Kernel Dimension"));
  g_assert_true(g_resources_get_info(
      "/app/kernelscope/Kernelscope/icons/scalable/apps/" KS_APPLICATION_ID ".svg", 0, NULL, NULL,
      NULL));
  g_assert_true(gtk_icon_theme_has_icon(gtk_icon_theme_get_for_display(gdk_display_get_default()),
                                        adw_about_window_get_application_icon(about)));
  g_assert_cmpstr(gtk_window_get_default_icon_name(), ==, KS_APPLICATION_ID);
  ks_test_close_window(window);
  g_assert_null(ks_test_find_anywhere("AdwAboutWindow"));
}

static char *get_state_path(void) {
  return g_build_filename(g_get_user_state_dir(), "kernelscope", "window.ini", NULL);
}

/* As a release before GSettings left it. */
static void write_state(const char *text) {
  g_autoptr(GSettings) settings = g_settings_new(KS_APPLICATION_ID);
  g_settings_reset(settings, "window-size");
  g_settings_reset(settings, "window-maximized");
  g_autofree char *path = get_state_path();
  g_autofree char *folder = g_path_get_dirname(path);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static gboolean has_size(KsWindow *window, int width, int height) {
  int actual_width, actual_height;
  gtk_window_get_default_size(GTK_WINDOW(window), &actual_width, &actual_height);
  return actual_width == width && actual_height == height;
}

static void resize(KsWindow *window, int width, int height) {
  int before = gtk_widget_get_width(GTK_WIDGET(window));
  gtk_window_set_default_size(GTK_WINDOW(window), width, height);
  KS_TEST_WAIT(gtk_widget_get_width(GTK_WIDGET(window)) != before);
  ks_test_settle(window);
}

static void assert_opens_at(int width, int height) {
  KsWindow *window = open_window();
  g_assert_true(has_size(window, width, height));
  ks_test_close_window(window);
}

static void test_size(void) {
  write_state("");
  KsWindow *window = open_window();
  resize(window, 1100, 640);
  ks_test_close_window(window);
  assert_opens_at(1100, 640);
}

static void test_presenting_is_forgotten(void) {
  write_state("[Window]\nwidth=1100\nheight=640\n");
  KsWindow *window = open_window();
  g_action_group_activate_action(G_ACTION_GROUP(window), "present", NULL);
  /* Xvfb has no window manager to do this. */
  resize(window, 1280, 720);
  ks_test_close_window(window);
  assert_opens_at(1100, 640);
}

/* With no window manager to grant it, maximising lasts only until the window is shown. */
static void test_maximised(void) {
  write_state("[Window]\nwidth=1100\nheight=640\nmaximized=true\n");
  KsWindow *first = open_window();
  g_autoptr(KsStudies) studies =
      ks_studies_new(ks_session_get_runner(ks_window_get_session(first)));
  KsWindow *window = ks_window_new(gtk_window_get_application(GTK_WINDOW(first)), studies);
  g_assert_true(gtk_window_is_maximized(GTK_WINDOW(window)));
  g_assert_true(has_size(window, 1100, 640));
  gtk_window_destroy(GTK_WINDOW(window));
  ks_test_close_window(first);
}

static void test_damaged_state(void) {
  static const char *const texts[] = {
      "\xff\x01 not a key file",
      "[Window]\nwidth=900\n",
      "[Window]\nwidth=-5\nheight=wide\nmaximized=perhaps\n",
      "[Window]\nwidth=99999999999999999999\nheight=600\n",
      "[Window]\nwidth=2000000000\nheight=2000000000\n",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    write_state(texts[i]);
    assert_opens_at(1280, 720);
  }
}

static void test_size_is_carried_over_once(void) {
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "ui", "window-1.ini", NULL),
                                    &text, NULL, NULL));
  write_state(text);
  KsWindow *window = open_window();
  g_assert_true(has_size(window, 1000, 600));
  resize(window, 1100, 640);
  ks_test_close_window(window);
  g_autoptr(GSettings) settings = g_settings_new(KS_APPLICATION_ID);
  int width, height;
  g_settings_get(settings, "window-size", "(ii)", &width, &height);
  g_assert_true(width == 1100 && height == 640);
  assert_opens_at(1100, 640);
}

static void die_with_parent(gpointer unused) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static void keep_pid(GDesktopAppInfo *info, GPid pid, gpointer kept) {
  *(GPid *)kept = pid;
}

static GPid launch_from_desktop_file(char *uri) {
  const char *file =
      g_test_get_filename(G_TEST_DIST, "..", "app", "data", KS_APPLICATION_ID ".desktop", NULL);
  g_autoptr(GDesktopAppInfo) info = g_desktop_app_info_new_from_filename(file);
  GPid pid = 0;
  GList uris = {.data = uri};
  g_assert_true(g_desktop_app_info_launch_uris_as_manager(
      info, &uris, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, die_with_parent, NULL,
      keep_pid, &pid, NULL));
  return pid;
}

static GPid launch_with_uri(char *uri) {
  GPid pid = 0;
  char *argv[] = {(char *)"kernelscope", uri, NULL};
  g_assert_true(g_spawn_async(NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                              die_with_parent, NULL, &pid, NULL));
  return pid;
}

static gboolean is_recent(const char *uri) {
  g_autoptr(GtkRecentInfo) item =
      gtk_recent_manager_lookup_item(gtk_recent_manager_get_default(), uri, NULL);
  return item != NULL;
}

/* The real program lists a file as recent once it has loaded, and this process then reads that
 * list as the next run would. */
static void assert_launch_opens(GPid (*launch)(char *uri), const char *name, const char *contents) {
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), name, NULL);
  g_assert_true(g_file_set_contents(path, contents, -1, NULL));
  g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
  GPid pid = launch(uri);
  while (!is_recent(uri)) {
    g_assert_cmpint(waitpid(pid, NULL, WNOHANG), ==, 0);
    ks_test_iterate();
  }
  kill(pid, SIGTERM);
  waitpid(pid, NULL, 0);
  KsWindow *window = open_window();
  GtkMenuButton *open = ks_test_find(window, "GtkMenuButton");
  gtk_menu_button_popup(open);
  g_assert_true(shows(open, name));
  gtk_menu_button_popdown(open);
  ks_test_close_window(window);
}

static void test_export_is_not_recent(void) {
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), "exported.png", NULL);
  g_assert_true(g_file_set_contents(path, "", -1, NULL));
  g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
  /* As GTK's file chooser records it. */
  GtkRecentData data = {.mime_type = (char *)"image/png",
                        .app_name = (char *)"Kernelscope",
                        .app_exec = (char *)"kernelscope %u"};
  g_assert_true(gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri, &data));
  KsWindow *window = open_window();
  GtkMenuButton *open = ks_test_find(window, "GtkMenuButton");
  gtk_menu_button_popup(open);
  g_assert_true(is_recent(uri));
  g_assert_false(shows(open, "exported.png"));
  gtk_menu_button_popdown(open);
  ks_test_close_window(window);
}

static void test_launch(void) {
  const char *table = "x,y,z\n1,2,4\n2,1,3\n3,5,1\n4,3,9\n5,8,2\n6,4,7\n";
  assert_launch_opens(launch_from_desktop_file, "my 100% table.csv", table);
  assert_launch_opens(launch_from_desktop_file, "my view.kscope",
                      "{\"version\": 1, \"view\": {\"data\": \"my 100% table.csv\", "
                      "\"panels\": [{\"method\": \"pca\"}]}}");
  assert_launch_opens(launch_with_uri, "by its URI.csv", table);
}

int main(int argc, char **argv) {
  g_autofree char *path =
      g_strconcat(g_getenv("G_TEST_BUILDDIR"), "/../app:", g_getenv("PATH"), NULL);
  g_setenv("PATH", path, TRUE);
  ks_test_window_init(&argc, &argv);
  ks_window_size_remember(GTK_APPLICATION(g_application_get_default()));
  g_test_add_func("/desktop/about", test_about);
  g_test_add_func("/desktop/size/remembered", test_size);
  g_test_add_func("/desktop/size/presenting", test_presenting_is_forgotten);
  g_test_add_func("/desktop/size/maximised", test_maximised);
  g_test_add_func("/desktop/size/damaged", test_damaged_state);
  g_test_add_func("/desktop/size/carried-over", test_size_is_carried_over_once);
  g_test_add_func("/desktop/launch", test_launch);
  g_test_add_func("/desktop/export-is-not-recent", test_export_is_not_recent);
  return ks_test_window_run();
}
