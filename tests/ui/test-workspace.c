/* Workspaces and undo, in the window. */
#include "app/desktop/actions.h"
#include "tests/ui/window.h"
#include "ui/study/restore.h"

#include <glib/gstdio.h>
#include <math.h>
#include <signal.h>
#include <sys/resource.h>

static char *place(const char *name) {
  return g_build_filename(g_get_user_data_dir(), name, NULL);
}

static void put(const char *name, const char *text) {
  g_autofree char *path = place(name);
  g_autofree char *folder = g_path_get_dirname(path);
  g_mkdir_with_parents(folder, 0700);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static KsWindow *open_workspace(const char *command_line) {
  KsWindow *window = ks_test_start_window(command_line);
  KS_TEST_WAIT(ks_document_get_path(ks_window_get_document(window)));
  ks_test_settle(window);
  return window;
}

static void save(KsWindow *window, const char *path) {
  ks_document_save(ks_window_get_document(window), path);
  KS_TEST_WAIT(!ks_document_is_saving(ks_window_get_document(window)));
}

static void settle(KsWindow *window) {
  ks_test_iterate();
  ks_test_settle(window);
  ks_test_iterate();
}

static void act(KsWindow *window, const char *name, const char *text) {
  g_assert_true(g_action_group_get_action_enabled(G_ACTION_GROUP(window), name));
  g_action_group_activate_action(G_ACTION_GROUP(window), name,
                                 text ? g_variant_new_string(text) : NULL);
  settle(window);
}

static void answer(const char *name, const char *response) {
  KS_TEST_WAIT(ks_test_find_anywhere(name));
  g_autoptr(GtkRoot) dialog = g_object_ref(gtk_widget_get_root(ks_test_find_anywhere(name)));
  adw_message_dialog_response(ADW_MESSAGE_DIALOG(dialog), response);
  gtk_window_destroy(GTK_WINDOW(dialog));
}

static void expect_alert(const char *part) {
  KS_TEST_WAIT(ks_test_find_anywhere("alert"));
  const char *text = gtk_label_get_text(ks_test_find_anywhere("alert"));
  if (!strstr(text, part))
    g_assert_cmpstr(text, ==, part);
  answer("alert", "close");
}

static gboolean is_marked(KsWindow *window) {
  return g_str_has_prefix(gtk_window_get_title(GTK_WINDOW(window)), "•");
}

/* That file is never to be edited: users have files like it. */
static void test_version_1(void) {
  const char *path = g_test_get_filename(G_TEST_DIST, "workspaces", "version-1.kscope", NULL);
  g_autofree char *quoted = g_shell_quote(path);
  KsWindow *window = open_workspace(quoted);
  KsSession *session = ks_window_get_session(window);
  const KsPrepared *prepared = ks_session_get_prepared(session);
  g_autoptr(KsWorkspace) workspace = ks_workspace_read(path, NULL, NULL);
  g_assert_nonnull(workspace->fingerprint);
  g_assert_true(ks_workspace_matches(workspace, prepared->split->dataset));
  g_assert_cmpstrv(prepared->recipe->feature_names, ((const char *[]){"x, mm", "y", "z", NULL}));
  g_assert_cmpuint(ks_problem_count_points(prepared->problem), ==, 28);
  g_assert_true(prepared->recipe->scale == KS_SCALE_MINMAX && prepared->split->options.seed == 7 &&
                prepared->split->options.holdout == 0.2);

  g_autoptr(KsView) view = ks_session_capture(session);
  g_assert_true(view->panel_count == 3 && view->active == 1 && view->maximised == 1);
  g_assert_cmpfloat(ks_spec_get(&view->panels[0].spec, "bandwidth"), ==, 0.5);
  KsPanelState second = view->panels[1];
  g_assert_true(second.plane.axes[0] == 2 && second.plane.axes[1] == 0);
  g_assert_true(second.orientation.xx == 0 && second.orientation.xy == 1 &&
                second.orientation.yx == 1);
  g_assert_true(second.viewport.zoom == 2.5 && second.viewport.x == 0.25 &&
                second.viewport.y == -0.5);
  g_assert_cmpfloat_with_epsilon(
      ks_panel_get_positions(ks_test_get_panel(window, 2))->orientation.yx, 0.5, 1e-12);
  KsAppearance appearance = ks_session_get_appearance(session);
  g_assert_true(appearance.colour_by == KS_COLOUR_BY_COLUMN && appearance.column == 4 &&
                appearance.point_size == 1.5 && appearance.opacity == 0.5 &&
                appearance.class_names && appearance.thumbnails);
  g_assert_cmpmem(ks_session_get_hidden(session), 3, "\0\0\1", 3);
  g_assert_cmpstr(view->selection, ==, "1-2,10");
  g_assert_false(ks_document_is_modified(ks_window_get_document(window)));
  ks_test_close_window(window);
}

#define TABLE "a,b,c,kind\n1,2,9,x\n2,1,4,x\n3,5,1,y\n4,3,7,y\n5,9,2,x\n6,1,1,y\n7,4,8,x\n8,8,3,y\n"

static void test_round_trip_in_a_moved_folder(void) {
  put("class/data/iris", TABLE);
  g_autofree char *data = place("class/data/iris"), *path = place("class/data/../a.kscope");
  g_autofree char *line = g_strconcat(data, " --seed 3 --method pca:dims=3 --method kpca", NULL);
  KsWindow *window = ks_test_open_window(line);
  KsPanelState state = ks_panel_get_state(ks_test_get_panel(window, 0));
  state.plane.axes[0] = 2;
  state.orientation = (KsOrientation){0.6, 0.8, 0.8, -0.6};
  state.viewport = (KsViewport){3, 1e-8, -0.1};
  ks_panel_set_state(ks_test_get_panel(window, 0), &state);
  act(window, "select-all", NULL);
  g_autoptr(KsPositions) before =
      ks_shared_ref(ks_panel_get_positions(ks_test_get_panel(window, 0)));
  save(window, path);
  ks_test_close_window(window);

  g_autofree char *from = place("class"), *to = place("moved"), *moved = place("moved/a.kscope");
  g_assert_cmpint(g_rename(from, to), ==, 0);
  window = open_workspace(moved);
  const KsPositions *after = ks_panel_get_positions(ks_test_get_panel(window, 0));
  for (gsize i = 0; i < 8; i++)
    g_assert_cmpfloat(
        hypot(after->points[i].x - before->points[i].x, after->points[i].y - before->points[i].y),
        <, 1e-6);
  g_autoptr(KsView) view = ks_session_capture(ks_window_get_session(window));
  g_assert_cmpstr(view->selection, ==, "1-8");
  g_assert_cmpfloat(view->panels[0].viewport.zoom, ==, 3);
  g_assert_cmpfloat_with_epsilon(view->panels[0].viewport.x, 1e-8, 1e-20);

  put("moved/data/iris", TABLE "9,9,9,x\n");
  act(window, "open", moved);
  expect_alert("data has changed");
  g_assert_cmpuint(ks_session_get_prepared(ks_window_get_session(window))->split->dataset->rows, ==,
                   9);
  g_assert_true(is_marked(window));
  ks_test_close_window(window);
}

static void test_failures_keep_the_work(void) {
  static const char *const cases[][2] = {
      {"{\"version\": 1, \"view\": {", "cut short"},
      {"{\"version\": 3, \"other\": 0}", "newer Kernelscope"},
      {"{\"version\": 1, \"view\": {\"data\": \"gone.csv\"}}", "gone.csv”, but there is no such"},
      {"{\"version\": 1, \"view\": {\"data\": \"wine\", \"options\": {\"label\": \"q\"}}}", "“q”"},
  };
  KsWindow *window = ks_test_open_window("iris --method pca");
  g_autoptr(KsView) before = ks_session_capture(ks_window_get_session(window));
  g_autofree char *path = place("bad.kscope");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    put("bad.kscope", cases[i][0]);
    act(window, "open", path);
    expect_alert(cases[i][1]);
    g_autoptr(KsView) after = ks_session_capture(ks_window_get_session(window));
    g_assert_true(ks_view_looks_alike(before, after));
    g_assert_null(ks_document_get_path(ks_window_get_document(window)));
  }
  ks_test_close_window(window);
}

static void test_unsaved_changes(void) {
  const char *text = "{\"version\": 1, \"view\": {\"data\": \"iris\", \"panels\": [\"pca\"]}}";
  put("b.kscope", text);
  g_autofree char *path = place("b.kscope");
  KsWindow *window = open_workspace(path);
  g_assert_false(is_marked(window));
  act(window, "add-panel", "lda");
  KS_TEST_WAIT(is_marked(window));
  act(window, "open", "wine");
  answer("save-changes", "cancel");
  g_assert_false(ks_session_is_loading(ks_window_get_session(window)));

  /* A limit on the size of files stands in for a full disk. */
  struct rlimit limit;
  getrlimit(RLIMIT_FSIZE, &limit);
  (void)signal(SIGXFSZ, SIG_IGN);
  gtk_window_close(GTK_WINDOW(window));
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, limit.rlim_max});
  answer("save-changes", "save");
  KS_TEST_WAIT(!ks_document_is_saving(ks_window_get_document(window)));
  setrlimit(RLIMIT_FSIZE, &limit);
  expect_alert("b.kscope");
  g_autofree char *kept = NULL;
  g_assert_true(g_file_get_contents(path, &kept, NULL, NULL));
  g_assert_cmpstr(kept, ==, text);
  g_assert_true(is_marked(window));

  act(window, "open", "wine");
  answer("save-changes", "save");
  KS_TEST_WAIT(!ks_document_get_path(ks_window_get_document(window)));
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, "Wine – Kernelscope");
  g_autoptr(KsWorkspace) saved = ks_workspace_read(path, NULL, NULL);
  g_assert_cmpuint(saved->view->panel_count, ==, 2);
  ks_test_close_window(window);
}

static void test_undo(void) {
  KsWindow *window = ks_test_open_window("iris --method pca --method kspca");
  KsSession *session = ks_window_get_session(window);
  KsPanel *kernel = ks_test_get_panel(window, 1);
  settle(window);
  GtkWidget *slider = ks_test_find(ks_test_get_panel_view(window, 1), "bandwidth");
  for (int i = 1; i <= 4; i++) {
    g_signal_emit_by_name(slider, "moved", 0.1 * i, i == 4);
    settle(window);
  }
  gtk_widget_activate_action(ks_test_get_panel_view(window, 0), "panel.remove", NULL);
  settle(window);
  gtk_check_button_set_active(ks_test_find(window, "shuffle"), TRUE);
  settle(window);
  g_assert_true(ks_session_get_options(session)->shuffle_labels);

  act(window, "undo", NULL);
  g_assert_false(ks_session_get_options(session)->shuffle_labels);
  g_autoptr(KsScoredEmbedding) scored = ks_shared_ref(ks_panel_get_scored(kernel));
  act(window, "undo", NULL);
  g_assert_true(ks_test_get_panel(window, 1) == kernel && ks_panel_get_scored(kernel) == scored);
  ks_panel_set_viewport(ks_test_get_panel(window, 0), (KsViewport){2, 0, 0});
  act(window, "undo", NULL);
  g_assert_false(ks_spec_is_given(ks_panel_get_spec(kernel), "bandwidth"));
  g_assert_cmpfloat(ks_panel_get_viewport(ks_test_get_panel(window, 0)).zoom, ==, 2);
  g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "undo"));
  act(window, "redo", NULL);
  g_assert_cmpfloat(ks_spec_get(ks_panel_get_spec(kernel), "bandwidth"), ==, 0.4);
  act(window, "add-panel", "lda");
  g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "redo"));
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/workspace/version-1", test_version_1);
  g_test_add_func("/workspace/round-trip-in-a-moved-folder", test_round_trip_in_a_moved_folder);
  g_test_add_func("/workspace/failures-keep-the-work", test_failures_keep_the_work);
  g_test_add_func("/workspace/unsaved-changes", test_unsaved_changes);
  g_test_add_func("/workspace/undo", test_undo);
  return ks_test_window_run();
}
