/* What the window does about the data's notes, its encoding, and work that is not saved. */
#include "app/desktop/actions.h"
#include "tests/support/problems.h"
#include "tests/ui/window.h"
#include "ui/study/selecting.h"

#include <math.h>

#include <glib/gstdio.h>

static const KsPrepared *get_data(KsWindow *window) {
  return ks_session_get_prepared(ks_window_get_session(window));
}

static const KsSelection *get_selection(KsWindow *window) {
  return ks_highlights_get_selection(ks_session_get_highlights(ks_window_get_session(window)));
}

static char *locate(const char *name) {
  g_mkdir_with_parents(g_get_user_cache_dir(), 0700);
  char *path = g_build_filename(g_get_user_cache_dir(), name, NULL);
  g_test_queue_free(path);
  return path;
}

static KsWindow *open_table(void) {
  g_autoptr(GString) text = g_string_new("n,a,b,kind,set\n");
  for (int row = 0; row < 30; row++)
    g_string_append_printf(text, "%d,%d.5,%d.25,%s,%s\n", row, row * row % 17, row * 7 % 13,
                           row % 2 ? "ash" : "elm", row % 3 ? "train" : "test");
  g_assert_true(g_file_set_contents(locate("table.csv"), text->str, -1, NULL));
  g_autofree char *line = g_strconcat(locate("table.csv"), " --method pca", NULL);
  return ks_test_open_window(line);
}

static void answer(gpointer dialog, const char *response) {
  adw_message_dialog_response(dialog, response);
  gtk_window_destroy(dialog);
}

static void test_remedy_and_split(void) {
  KsWindow *window = open_table();
  g_assert_cmpuint(get_data(window)->problem->test->rows, ==, 10);
  g_assert_cmpuint(get_data(window)->problem->train->columns, ==, 2);
  GtkWidget *notes = ks_test_find(window, "data-notes");
  GtkLabel *label;
  for (guint i = 0; (label = ks_test_find_nth(notes, "GtkLabel", i)); i++)
    g_assert_null(strstr(gtk_label_get_text(label), "--"));
  g_signal_emit_by_name(ks_test_find(notes, "counter"), "clicked");
  ks_test_settle(window);
  g_assert_cmpuint(get_data(window)->problem->train->columns, ==, 3);
  g_assert_null(ks_test_find(notes, "counter"));
  gtk_check_button_set_active(ks_test_find(window, "given-split"), FALSE);
  ks_test_settle(window);
  g_assert_cmpuint(get_data(window)->problem->test->rows, ==, 6);
  ks_test_close_window(window);
}

static void test_select_all_takes_what_shows(void) {
  KsWindow *window = open_table();
  KsSession *session = ks_window_get_session(window);
  KsAppearance appearance = ks_session_get_appearance(session);
  appearance.colour_by = KS_COLOUR_BY_SPLIT;
  ks_session_set_appearance(session, appearance);
  KS_TEST_WAIT(!ks_colours_is_busy(ks_session_get_colours(session)));
  ks_colours_set_hidden(ks_session_get_colours(session), 0, TRUE);
  ks_session_select_all(session);
  g_assert_cmpuint(get_selection(window)->size, ==, 10);
  ks_test_close_window(window);
}

static void test_unsaved_work(void) {
  KsWindow *window = open_table();
  KsDocument *document = ks_window_get_document(window);
  g_assert_false(ks_document_has_unsaved_work(document, TRUE));
  ks_session_select_all(ks_window_get_session(window));
  gtk_window_close(GTK_WINDOW(window));
  answer(ks_test_find_anywhere("save-changes"), "cancel");
  gtk_widget_activate_action(GTK_WIDGET(window), "win.open", "s", "iris");
  answer(ks_test_find_anywhere("save-changes"), "save");
  ks_test_choose_file(window, locate("work.kscope"));
  KS_TEST_WAIT(ks_problem_count_points(get_data(window)->problem) == 150);
  g_assert_true(g_file_test(locate("work.kscope"), G_FILE_TEST_EXISTS));

  gtk_check_button_set_active(ks_test_find(window, "shuffle"), TRUE);
  ks_test_settle(window);
  g_assert_true(ks_document_has_unsaved_work(document, TRUE));
  g_assert_false(ks_document_has_unsaved_work(document, FALSE));
  ks_test_close_window(window);
}

static void test_workspace_asks_for_encoding(void) {
  KsWindow *window = ks_test_start_window(
      g_test_get_filename(G_TEST_DIST, "workspaces", "version-1-encoding.kscope", NULL));
  KS_TEST_WAIT(ks_test_find_anywhere("alert"));
  GtkWidget *alert = ks_test_find_anywhere("alert");
  g_assert_null(strstr(gtk_label_get_text(GTK_LABEL(alert)), "--"));
  answer(gtk_widget_get_root(alert), "encoding");
  KS_TEST_WAIT(ks_test_find_anywhere("encoding"));
  GtkWidget *dialog = ks_test_find_anywhere("KsImportView");
  ks_test_choose(ks_test_find(dialog, "encoding"), "windows-1252 (Western)");
  GtkWidget *accept = ks_test_find(dialog, "accept");
  KS_TEST_WAIT(gtk_widget_get_sensitive(accept));
  g_signal_emit_by_name(accept, "clicked");
  KS_TEST_WAIT(ks_document_get_path(ks_window_get_document(window)));
  ks_test_settle(window);
  g_assert_cmpstrv(get_data(window)->split->class_names,
                   ((const char *[]){"Miller", "Möller", "Müller", NULL}));
  g_assert_cmpmem(ks_session_get_hidden(ks_window_get_session(window)), 3, "\0\1\1", 3);
  g_assert_cmpuint(get_data(window)->problem->train->columns, ==, 3);
  g_assert_cmpuint(get_selection(window)->size, ==, 2);
  g_assert_cmpfloat(ks_panel_get_viewport(ks_test_get_panel(window, 0)).zoom, ==, 2);
  ks_test_close_window(window);
}

static void test_workspace_keeps_rows_below_a_numeric_header(void) {
  KsWindow *window = ks_test_start_window(
      g_test_get_filename(G_TEST_DIST, "workspaces", "version-1-years.kscope", NULL));
  KS_TEST_WAIT(ks_document_get_path(ks_window_get_document(window)));
  ks_test_settle(window);
  g_assert_cmpmem(get_selection(window)->flags, get_selection(window)->count, "\1\0\1\1\0\0", 6);
  g_assert_null(ks_test_find_anywhere("alert"));
  ks_test_close_window(window);
}

static void test_workspace_keeps_distances_as_features(void) {
  KsWindow *window = ks_test_start_window(
      g_test_get_filename(G_TEST_DIST, "workspaces", "version-1-distances.kscope", NULL));
  KS_TEST_WAIT(ks_document_get_path(ks_window_get_document(window)));
  ks_test_settle(window);
  const KsProblem *problem = ks_panel_get_problem(ks_test_get_panel(window, 0));
  g_assert_false(problem->shape.only_distances);
  g_assert_cmpuint(problem->train->columns, ==, 4);
  ks_test_close_window(window);
}

static void test_count_steps_can_be_undone(void) {
  g_autofree char *path =
      g_test_build_filename(G_TEST_DIST, "workspaces", "data", "distances.csv", NULL);
  g_autofree char *line =
      g_strconcat(path, " --values counts --holdout 0 --label none --method pca", NULL);
  KsWindow *window = ks_test_start_window(line);
  ks_test_settle(window);
  KsPanel *panel = ks_test_get_panel(window, 0);
  g_assert_cmpfloat_with_epsilon(ks_problem_row(ks_panel_get_problem(panel), 0).values[1], log(4),
                                 1e-6);
  gtk_check_button_set_active(GTK_CHECK_BUTTON(ks_test_find_anywhere("step-log")), FALSE);
  ks_test_settle(window);
  g_assert_cmpfloat(ks_problem_row(ks_panel_get_problem(panel), 0).values[1], ==, 3);
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/notes/remedy-and-split", test_remedy_and_split);
  g_test_add_func("/notes/select-all-takes-what-shows", test_select_all_takes_what_shows);
  g_test_add_func("/notes/unsaved-work", test_unsaved_work);
  g_test_add_func("/notes/workspace-asks-for-encoding", test_workspace_asks_for_encoding);
  g_test_add_func("/notes/workspace-keeps-rows", test_workspace_keeps_rows_below_a_numeric_header);
  g_test_add_func("/notes/workspace-keeps-distances", test_workspace_keeps_distances_as_features);
  g_test_add_func("/notes/count-steps", test_count_steps_can_be_undone);
  return ks_test_window_run();
}
