#include "tests/ui/window.h"

#include "tests/ui/chooser-leaks.h"
#include "ui/widgets/plots/plot-view.h"

#include <signal.h>
#include <sys/prctl.h>

static GSubprocess *server;
static KsRunner *runner;
static KsApplication *application;

#ifdef __SANITIZE_ADDRESS__
enum { MOST_WAIT_SECONDS = 120 };
#else
enum { MOST_WAIT_SECONDS = 30 };
#endif

/* A failed assertion aborts, and must not leave the server behind. */
static void die_with_parent(gpointer unused) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static void start_server(void) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_subprocess_launcher_set_child_setup(launcher, die_with_parent, NULL, NULL);
  /* The pointer stays on a screen of its own. Resting on the window it would raise tooltips at
   * random, and GTK 4.8 leaks when a window closes with one pending. */
  server =
      g_subprocess_launcher_spawn(launcher, &error, "Xvfb", "-displayfd", "1", "-nolisten", "tcp",
                                  "-screen", "0", "16x16x24", "-screen", "1", "1280x720x24", NULL);
  g_assert_no_error(error);
  g_autoptr(GDataInputStream) out = g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
  g_autofree char *number = g_data_input_stream_read_line(out, NULL, NULL, &error);
  g_assert_nonnull(number);
  g_autofree char *display = g_strconcat(":", number, ".1", NULL);
  g_setenv("DISPLAY", display, TRUE);
}

void ks_test_window_init(int *argc, char ***argv) {
  static const char *const environment[][2] = {
      {"GDK_BACKEND", "x11"},
      {"GSK_RENDERER", "cairo"},
      {"GTK_A11Y", "none"},
      {"GSETTINGS_BACKEND", "memory"},
      {"GTK_USE_PORTAL", "0"},
      {"ADW_DISABLE_PORTAL", "1"},
      {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(environment); i++)
    g_setenv(environment[i][0], environment[i][1], TRUE);
  /* Keeps the developer's own settings and recent files out of it. */
  g_autofree char *home = g_dir_make_tmp("kernelscope-window-XXXXXX", NULL);
  g_setenv("XDG_DATA_HOME", home, TRUE);
  g_setenv("XDG_CONFIG_HOME", home, TRUE);
  g_setenv("XDG_STATE_HOME", home, TRUE);
  g_test_init(argc, argv, NULL);
  start_server();
  runner = ks_runner_new();
  application = ks_application_new(runner);
  g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
  ks_test_ignore_chooser_leaks();
  /* GNOME's font, rather than whichever this computer falls back on. */
  g_object_set(gtk_settings_get_default(), "gtk-font-name", "Cantarell 11", NULL);
  /* GTK 4.8 leaks a GDateTime whenever it checks the age of recent files. */
  g_object_set(gtk_settings_get_default(), "gtk-recent-files-max-age", -1, NULL);
}

int ks_test_window_run(void) {
  int status = g_test_run();
  ks_runner_join(runner);
  g_clear_object(&application);
  g_clear_pointer(&runner, ks_shared_unref);
  const char *remove[] = {"rm", "-r", g_getenv("XDG_DATA_HOME"), NULL};
  g_spawn_sync(NULL, (char **)remove, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL,
               NULL);
  return status;
}

KsWindow *ks_test_start_window(const char *command_line) {
  g_autofree char *whole = g_strconcat("kernelscope ", command_line, NULL);
  g_auto(GStrv) argv = NULL;
  g_autoptr(GError) error = NULL;
  g_auto(KsArguments) arguments = {0};
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  ks_arguments_add_method_option(&arguments, context);
  ks_arguments_add_data_options(&arguments, context);
  if (g_shell_parse_argv(whole, NULL, &argv, &error))
    g_option_context_parse_strv(context, &argv, &error);
  g_assert_no_error(error);
  arguments.data.source = g_strdup(argv[1]);
  return ks_application_open_window(application, &arguments);
}

KsWindow *ks_test_open_window(const char *command_line) {
  KsWindow *window = ks_test_start_window(command_line);
  ks_test_settle(window);
  return window;
}

void ks_test_close_window(KsWindow *window) {
  gpointer session = NULL;
  g_set_weak_pointer(&session, ks_window_get_session(window));
  gtk_window_destroy(GTK_WINDOW(window));
  KS_TEST_WAIT(!session);
}

void ks_test_keep_waiting(gint64 start, const char *place, const char *condition) {
  if (g_get_monotonic_time() - start > MOST_WAIT_SECONDS * G_TIME_SPAN_SECOND)
    g_error("%s: waited %d seconds for %s", place, MOST_WAIT_SECONDS, condition);
  ks_test_iterate();
}

void ks_test_iterate(void) {
  if (!g_main_context_iteration(NULL, FALSE))
    g_usleep(1000);
}

static gboolean is_at_rest(KsWindow *window, guint index) {
  KsPanel *panel = ks_test_get_panel(window, index);
  const KsPanelStatus *status = ks_panel_get_status(panel);
  KsPlotView *plot_view = ks_test_find(ks_test_get_panel_view(window, index), "KsPlotView");
  KsPlot plot;
  if ((status->busy && !status->paused) || ks_plot_view_is_drawing(plot_view))
    return FALSE;
  return !ks_plot_view_get_plot(plot_view, &plot) ||
         ((plot.positions == ks_panel_get_positions(panel) ||
           (plot.mechanism && (plot.mechanism->data || plot.mechanism->frames))) &&
          (plot.width > 0 || !gtk_widget_is_visible(GTK_WIDGET(plot_view))));
}

static gboolean is_settled(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  for (guint i = 0; i < ks_session_count_panels(session); i++)
    if (!is_at_rest(window, i))
      return FALSE;
  return !ks_session_is_loading(session);
}

void ks_test_settle(KsWindow *window) {
  KS_TEST_WAIT(is_settled(window));
}

static GtkWidget *search(GtkWidget *widget, const char *name, guint *skip) {
  if ((g_str_equal(gtk_widget_get_name(widget), name) ||
       g_str_equal(G_OBJECT_TYPE_NAME(widget), name)) &&
      (*skip)-- == 0)
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child)) {
    GtkWidget *found = search(child, name, skip);
    if (found)
      return found;
  }
  return NULL;
}

gpointer ks_test_find_nth(gpointer root, const char *name, guint index) {
  return search(root, name, &index);
}

gpointer ks_test_find(gpointer root, const char *name) {
  return ks_test_find_nth(root, name, 0);
}

gpointer ks_test_find_anywhere(const char *name) {
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  gpointer found = NULL;
  for (const GList *each = windows; each && !found; each = each->next)
    found = ks_test_find(each->data, name);
  return found;
}

GtkWidget *ks_test_get_panel_view(KsWindow *window, guint index) {
  return ks_test_find_nth(window, "KsPanelView", index);
}

KsPanel *ks_test_get_panel(KsWindow *window, guint index) {
  return ks_session_get_panel(ks_window_get_session(window), index);
}

void ks_test_type(GtkWidget *entry, const char *text) {
  gtk_editable_set_text(GTK_EDITABLE(entry), text);
  g_signal_emit_by_name(entry, "activate");
}

void ks_test_choose(GtkDropDown *drop_down, const char *text) {
  GtkStringList *entries = GTK_STRING_LIST(gtk_drop_down_get_model(drop_down));
  guint index = 0;
  while (gtk_string_list_get_string(entries, index) &&
         !g_str_equal(gtk_string_list_get_string(entries, index), text))
    index++;
  g_assert_cmpstr(gtk_string_list_get_string(entries, index), ==, text);
  gtk_drop_down_set_selected(drop_down, index);
}

gpointer ks_test_find_controller(GtkWidget *widget, GType type) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (G_TYPE_CHECK_INSTANCE_TYPE(controller, type))
      return controller;
  }
  g_assert_not_reached();
}

static gboolean has_chosen(GtkFileChooser *chooser, GFile *wanted) {
  g_autoptr(GFile) file = gtk_file_chooser_get_file(chooser);
  return file && g_file_equal(file, wanted);
}

/* GTK's chooser raises an error of its own if it is hidden while it lists a folder. */
static gboolean has_listed(GtkFileChooser *chooser) {
  g_autoptr(GFile) folder = gtk_file_chooser_get_current_folder(chooser);
  GtkWidget *widget = ks_test_find_anywhere("GtkFileChooserWidget");
  return folder && !gtk_widget_get_cursor(GTK_WIDGET(gtk_widget_get_root(widget)));
}

void ks_test_choose_file(KsWindow *window, const char *path) {
  GtkFileChooser *chooser = g_object_get_data(G_OBJECT(window), "file-chooser");
  g_autoptr(GFile) file = g_file_new_for_path(path);
  KS_TEST_WAIT(has_listed(chooser));
  gtk_file_chooser_set_current_name(chooser, path);
  KS_TEST_WAIT(has_chosen(chooser, file));
  g_signal_emit_by_name(chooser, "response", GTK_RESPONSE_ACCEPT);
  gtk_native_dialog_hide(GTK_NATIVE_DIALOG(chooser));
}

void ks_test_answer(const char *name, const char *response) {
  KS_TEST_WAIT(ks_test_find_anywhere(name));
  g_autoptr(GtkRoot) dialog = g_object_ref(gtk_widget_get_root(ks_test_find_anywhere(name)));
  adw_message_dialog_response(ADW_MESSAGE_DIALOG(dialog), response);
  gtk_window_destroy(GTK_WINDOW(dialog));
}
