/* Opening the user's own files, and the import view, through the real widgets. */
#include "tests/ui/window.h"

#include <glib/gstdio.h>

static const char table[] = "site;depth;width;kind;colour\n"
                            "a1;1,5;7;x;red\na2;2,5;3;x;blue\na3;3,5;8;y;red\na4;4,5;1;y;blue\n"
                            "a5;5,5;9;x;red\na6;6,5;2;y;green\n";

static char *write_file(const char *name, const char *text) {
  char *path = g_build_filename(g_get_user_data_dir(), name, NULL);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  return path;
}

static const KsPrepared *get_prepared(KsWindow *window) {
  return ks_session_get_prepared(ks_window_get_session(window));
}

static GtkWidget *await_preview(void) {
  GtkWidget *view = ks_test_find_anywhere("KsImportView");
  KS_TEST_WAIT(!gtk_spinner_get_spinning(ks_test_find(view, "GtkSpinner")));
  return view;
}

static void choose(const char *control, const char *choice) {
  GtkWidget *view = await_preview();
  KS_TEST_WAIT(ks_test_find(view, control));
  ks_test_choose(ks_test_find(view, control), choice);
  await_preview();
}

static void accept_import(KsWindow *window) {
  GtkWidget *button = ks_test_find(await_preview(), "accept");
  g_assert_true(gtk_widget_get_sensitive(button));
  g_signal_emit_by_name(button, "clicked");
  ks_test_settle(window);
  g_assert_null(ks_test_find_anywhere("KsImportView"));
}

static void drop(KsWindow *window, const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_auto(GValue) files = G_VALUE_INIT;
  g_value_take_boxed(g_value_init(&files, GDK_TYPE_FILE_LIST),
                     gdk_file_list_new_from_array(&file, 1));
  gboolean taken = FALSE;
  GtkEventController *target = ks_test_find_controller(GTK_WIDGET(window), GTK_TYPE_DROP_TARGET);
  /* Otherwise an entry under the pointer takes the path as text. */
  g_assert_cmpint(gtk_event_controller_get_propagation_phase(target), ==, GTK_PHASE_CAPTURE);
  g_signal_emit_by_name(target, "drop", &files, 0.0, 0.0, &taken);
  g_assert_true(taken);
  ks_test_settle(window);
}

static void test_drop_workspace_and_lesson(void) {
  g_autofree char *workspace = write_file(
      "a.kscope", "{\"version\": 1, \"view\": {\"data\": \"wine\", \"panels\": [\"pca\"]}}");
  g_autofree char *lesson = write_file(
      "a.kslesson", "{\"version\": 1, \"title\": \"T\", \"steps\": [{\"title\": \"One\", \"text\": "
                    "\"a\", \"view\": {\"data\": \"xor\", \"panels\": [\"pca\"]}}]}");
  KsWindow *window = ks_test_open_window("iris --method pca");
  drop(window, workspace);
  KS_TEST_WAIT(g_str_equal(get_prepared(window)->split->options.source, "wine"));
  drop(window, lesson);
  KS_TEST_WAIT(g_str_equal(get_prepared(window)->split->options.source, "xor"));
  g_assert_nonnull(ks_test_find(window, "KsLessonPane"));
  ks_test_close_window(window);
}

static void test_drop_and_recent(void) {
  g_autofree char *path = write_file("dropped <1>.csv", table);
  KsWindow *window = ks_test_open_window("iris --method pca");
  drop(window, path);
  g_assert_cmpstr(get_prepared(window)->split->dataset->name, ==, "dropped <1>.csv");

  gtk_widget_activate_action(GTK_WIDGET(window), "win.open", "s", "wine");
  ks_test_settle(window);
  g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
  gtk_menu_button_popup(ks_test_find(window, "open"));
  gtk_widget_activate(ks_test_find(window, uri));
  ks_test_settle(window);
  g_assert_cmpuint(get_prepared(window)->split->dataset->rows, ==, 6);
  ks_test_close_window(window);
}

static void test_roles(void) {
  g_autofree char *path = write_file("roles.csv", table);
  g_autofree char *line = g_strconcat(path, " --method pca", NULL);
  KsWindow *window = ks_test_open_window(line);
  gtk_widget_activate_action(GTK_WIDGET(window), "win.import", NULL);
  choose("Role of kind", "Label");
  choose("Role of width", "Not used");
  choose("Role of colour", "One-hot");
  g_assert_cmpuint(get_prepared(window)->problem->train->columns, ==, 2);
  accept_import(window);
  g_assert_cmpstr(get_prepared(window)->split->label_name, ==, "kind");
  g_assert_cmpstr(get_prepared(window)->recipe->feature_names[0], ==, "depth");
  g_assert_true(
      g_strv_contains((const char **)get_prepared(window)->recipe->feature_names, "colour=red"));
  g_assert_false(
      g_strv_contains((const char **)get_prepared(window)->recipe->feature_names, "width"));

  gtk_widget_activate_action(GTK_WIDGET(window), "win.import", NULL);
  choose("Role of width", "Feature");
  choose("Role of colour", "Not used");
  accept_import(window);
  g_assert_cmpstrv(get_prepared(window)->recipe->feature_names,
                   ((const char *[]){"depth", "width", NULL}));
  ks_test_close_window(window);
}

static void test_header(void) {
  g_autofree char *path = write_file("years.csv", "2019,2020\n1.5,7\n2.5,3\n3.5,9\n4.5,4\n");
  g_autofree char *line = g_strconcat(path, " --method pca --header no", NULL);
  KsWindow *window = ks_test_open_window(line);
  g_assert_cmpuint(get_prepared(window)->split->dataset->rows, ==, 5);
  gtk_widget_activate_action(GTK_WIDGET(window), "win.import", NULL);
  choose("header", "yes");
  accept_import(window);
  g_assert_cmpstrv(get_prepared(window)->recipe->feature_names,
                   ((const char *[]){"2019", "2020", NULL}));
  ks_test_close_window(window);
}

static void test_mend_a_failure(void) {
  g_autofree char *path = write_file("mend.csv", table);
  g_autofree char *line = g_strconcat(path, " --method pca --separator comma", NULL);
  KsWindow *window = ks_test_open_window(line);
  g_assert_null(get_prepared(window));
  GtkRoot *alert = gtk_widget_get_root(ks_test_find_anywhere("alert"));
  adw_message_dialog_response(ADW_MESSAGE_DIALOG(alert), "import");
  gtk_window_destroy(GTK_WINDOW(alert));
  GtkWidget *view = await_preview();
  g_assert_false(gtk_widget_get_sensitive(ks_test_find(view, "accept")));
  g_assert_nonnull(strstr(gtk_label_get_text(ks_test_find(view, "import-message")), "mend.csv"));
  choose("separator", "semicolon");
  accept_import(window);
  g_assert_cmpuint(get_prepared(window)->split->dataset->rows, ==, 6);
  ks_test_close_window(window);
}

static void test_label_type(void) {
  g_autofree char *path = write_file("graded.csv", "a,b,kind,target\n1,5,x,3\n2,3,x,3\n3,8,y,4\n"
                                                   "4,1,y,4\n5,9,x,5\n6,2,y,5\n");
  KsWindow *window = ks_test_open_window("digits --sample 50 --method pca");
  GtkWidget *controls = ks_test_find(window, "KsDataControls");
  GtkWidget *classes = ks_test_find(controls, "label-type");
  g_assert_false(gtk_widget_get_visible(classes));
  drop(window, path);
  g_assert_true(gtk_widget_get_visible(classes));
  g_assert_true(gtk_check_button_get_active(GTK_CHECK_BUTTON(classes)));
  for (int active = FALSE; active <= TRUE; active++) {
    gtk_check_button_set_active(GTK_CHECK_BUTTON(classes), active);
    ks_test_settle(window);
    g_assert_cmpint(get_prepared(window)->problem->labels->kind, ==,
                    active ? KS_LABELS_CLASS : KS_LABELS_NUMBER);
  }
  ks_test_choose(ks_test_find(controls, "label"), "kind");
  ks_test_settle(window);
  g_assert_false(gtk_widget_get_visible(classes));
  ks_test_close_window(window);
}

static void test_image_shape(void) {
  KsWindow *window = ks_test_open_window("digits --sample 100 --method pca");
  gtk_widget_activate_action(GTK_WIDGET(window), "win.import", NULL);
  choose("image", "16x4");
  choose("image-order", "columns");
  accept_import(window);
  const KsImageShape *image = &get_prepared(window)->split->dataset->image;
  g_assert_cmpuint(image->width, ==, 16);
  g_assert_true(image->column_major);
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/import/drop-and-recent", test_drop_and_recent);
  g_test_add_func("/import/drop-workspace-and-lesson", test_drop_workspace_and_lesson);
  g_test_add_func("/import/header", test_header);
  g_test_add_func("/import/mend-a-failure", test_mend_a_failure);
  g_test_add_func("/import/roles", test_roles);
  g_test_add_func("/import/label-type", test_label_type);
  g_test_add_func("/import/image-shape", test_image_shape);
  return ks_test_window_run();
}
