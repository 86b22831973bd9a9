#include "app/desktop/actions.h"
#include "tests/ui/window.h"
#include "ui/study/revision.h"

#include <glib/gstdio.h>

static void activate(KsWindow *window, const char *action, const char *target) {
  g_action_group_activate_action(G_ACTION_GROUP(window), action,
                                 target ? g_variant_new_string(target) : NULL);
}

static const KsPrepared *get_data(KsWindow *window) {
  return ks_session_get_prepared(ks_window_get_session(window));
}

static gsize count_points(KsWindow *window) {
  return ks_problem_count_points(get_data(window)->problem);
}

static void open_canvas(KsWindow *window) {
  activate(window, "paint", NULL);
  KS_TEST_WAIT(gtk_widget_get_width(ks_test_find(window, "KsPaintingCanvas")) > 0);
}

static void wait_for_data(KsWindow *window, const KsPrepared *old) {
  g_autoptr(KsPrepared) held = ks_shared_ref(old);
  KS_TEST_WAIT(get_data(window) != held);
  ks_test_settle(window);
}

static void drag(KsWindow *window, const char *brush, double x, double y, double across,
                 double down) {
  gtk_toggle_button_set_active(ks_test_find(ks_test_find(window, "brushes"), brush), TRUE);
  gpointer gesture =
      ks_test_find_controller(ks_test_find(window, "KsPaintingCanvas"), GTK_TYPE_GESTURE_DRAG);
  g_signal_emit_by_name(gesture, "drag-begin", x, y);
  g_signal_emit_by_name(gesture, "drag-update", across, down);
}

static void stroke(KsWindow *window, const char *brush, double x, double y, double across,
                   double down) {
  drag(window, brush, x, y, across, down);
  wait_for_data(window, get_data(window));
}

static void command(KsWindow *window, const char *action) {
  gtk_widget_activate_action(ks_test_find(window, "KsPaintingView"), action, NULL);
}

static KsWindow *open_painting(void) {
  KsWindow *window = ks_test_open_window("iris --method pca --method kspca");
  open_canvas(window);
  stroke(window, "Class 1", 40, 60, 200, 40);
  stroke(window, "Class 3", 40, 140, 200, 40);
  return window;
}

static void assert_same_picture(KsWindow *window, guint index, const KsScoredEmbedding *wanted) {
  const KsDense *a = ks_panel_get_scored(ks_test_get_panel(window, index))->embedding->coordinates;
  const KsDense *b = wanted->embedding->coordinates;
  g_assert_cmpmem(a->values, a->rows * a->columns * sizeof *a->values, b->values,
                  b->rows * b->columns * sizeof *b->values);
}

static void assert_tools_offered(KsWindow *window, gboolean offered) {
  static const char *const actions[] = {"scores", "export-figure", "export-coordinates"};
  for (gsize i = 0; i < G_N_ELEMENTS(actions); i++)
    g_assert_cmpint(g_action_group_get_action_enabled(G_ACTION_GROUP(window), actions[i]), ==,
                    offered);
  g_assert_cmpint(gtk_widget_get_visible(GTK_WIDGET(ks_window_get_dock(window, KS_DOCK_BELOW))), ==,
                  offered);
}

static void test_blank_canvas_in_lesson(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  activate(window, "lesson", "01-variance");
  KS_TEST_WAIT(get_data(window) && g_str_equal(get_data(window)->split->options.source, "digits"));
  ks_test_settle(window);
  open_canvas(window);
  g_assert_nonnull(ks_test_find(window, "cover"));
  /* The next step has the same data, so no load comes to close the canvas. */
  activate(window, "lesson-next", NULL);
  ks_test_settle(window);
  g_assert_null(ks_test_find(window, "cover"));
  ks_test_close_window(window);
}

/* Beside other colours, the legend lists the classes as check buttons. */
static void check_legend(KsWindow *window) {
  g_assert_nonnull(ks_test_find(ks_test_find(window, "KsLegend"), "GtkCheckButton"));
}

static void test_colours_stay(void) {
  KsWindow *window = open_painting();
  KsSession *session = ks_window_get_session(window);
  KsAppearance appearance = ks_session_get_appearance(session);
  appearance.colour_by = KS_COLOUR_BY_SPLIT;
  ks_session_set_appearance(session, appearance);
  KS_TEST_WAIT(ks_colours_get(ks_session_get_colours(session), NULL));
  gulong watch =
      g_signal_connect_swapped(session, "data-changed", G_CALLBACK(check_legend), window);
  stroke(window, "Class 1", 120, 80, 20, 0);
  g_signal_handler_disconnect(session, watch);
  ks_test_close_window(window);
}

static void test_from_blank(void) {
  KsWindow *window = ks_test_open_window("iris --method pca --method kspca");
  open_canvas(window);
  g_assert_true(gtk_widget_get_visible(ks_test_find(window, "paint-hint")));
  g_assert_nonnull(ks_test_find(window, "cover"));
  stroke(window, "Class 2", 40, 60, 200, 40);
  gsize first = count_points(window);
  g_assert_null(ks_test_find(window, "cover"));
  g_assert_cmpuint(ks_panel_get_positions(ks_test_get_panel(window, 0))->count, ==, first);
  const KsPanelStatus *status = ks_panel_get_status(ks_test_get_panel(window, 1));
  g_assert_nonnull(strstr(status->error->message, "two different labels"));

  stroke(window, "Class 5", 40, 200, 100, 0);
  gsize both = count_points(window);
  g_assert_null(status->error);
  g_assert_null(get_data(window)->notes[0]);
  g_assert_cmpuint(ks_panel_get_positions(ks_test_get_panel(window, 1))->count, ==, both);
  stroke(window, "Eraser", 40, 60, 200, 40);
  g_assert_cmpuint(count_points(window), <, both - first / 2);
  command(window, "painting.undo");
  wait_for_data(window, get_data(window));
  g_assert_cmpuint(count_points(window), ==, both);

  activate(window, "scores", NULL);
  command(window, "painting.clear");
  g_assert_nonnull(ks_test_find(window, "cover"));
  assert_tools_offered(window, FALSE);
  command(window, "painting.undo");
  wait_for_data(window, get_data(window));
  assert_tools_offered(window, TRUE);
  g_assert_null(ks_test_find(window, "cover"));
  g_assert_null(ks_test_find_anywhere("alert"));
  /* Closing with a stroke on its way. */
  drag(window, "Class 1", 100, 100, 50, 0);
  ks_test_close_window(window);
}

static void check_picture_stays(KsPanel *panel, guint *changes) {
  g_assert_true(ks_panel_get_scored(panel) || ks_panel_get_status(panel)->holding);
  ++*changes;
}

static void test_steady(void) {
  KsWindow *window = open_painting();
  KsHighlights *highlights = ks_session_get_highlights(ks_window_get_session(window));
  KsPanel *panel = ks_test_get_panel(window, 0);
  /* Mirrored, which a fresh picture would not be. */
  KsPanelState state = ks_panel_get_state(panel);
  state.orientation = (KsOrientation){-1, 0, 0, -1};
  ks_panel_set_state(panel, &state);
  activate(window, "select-all", NULL);
  g_autoptr(KsPrepared) before = ks_shared_ref(get_data(window));
  g_autoptr(KsPositions) positions = ks_shared_ref(ks_panel_get_positions(panel));
  g_autoptr(GtkWidget) slider = g_object_ref(ks_test_find(window, "bandwidth"));
  g_autoptr(GtkWidget) entry =
      g_object_ref(ks_test_find(ks_test_find(window, "KsLegend"), "GtkToggleButton"));
  guint changes = 0;
  gulong watch =
      g_signal_connect(panel, "picture-changed", G_CALLBACK(check_picture_stays), &changes);
  stroke(window, "Class 1", 120, 80, 20, 0);
  g_signal_handler_disconnect(panel, watch);

  g_assert_cmpuint(changes, >, 0);
  g_assert_nonnull(gtk_widget_get_root(slider));
  g_assert_nonnull(gtk_widget_get_root(entry));
  g_assert_cmpuint(ks_highlights_get_selection(highlights)->size, ==, positions->count);
  g_autofree gssize *matches = ks_revision_match(before, get_data(window));
  const KsPositions *now = ks_panel_get_positions(panel);
  for (gsize i = 0; i < now->count; i++)
    if (matches[i] >= 0) {
      g_assert_cmpfloat_with_epsilon(now->points[i].x, positions->points[matches[i]].x, 0.2);
      g_assert_cmpfloat_with_epsilon(now->points[i].y, positions->points[matches[i]].y, 0.2);
    }
  g_clear_object(&slider);
  g_clear_object(&entry);
  ks_test_close_window(window);
}

static void test_undo_keeps_strokes(void) {
  KsWindow *window = open_painting();
  g_assert_false(ks_history_can_undo(ks_window_get_history(window)));
  gtk_check_button_set_active(ks_test_find(window, "shuffle"), TRUE);
  ks_test_settle(window);
  stroke(window, "Class 1", 120, 240, 50, 0);
  g_assert_true(get_data(window)->split->options.shuffle_labels);
  gsize points = count_points(window);
  activate(window, "undo", NULL);
  ks_test_settle(window);
  g_assert_false(get_data(window)->split->options.shuffle_labels);
  g_assert_cmpuint(count_points(window), ==, points);
  ks_test_close_window(window);
}

static void test_away_and_back(void) {
  KsWindow *window = open_painting();
  g_autoptr(KsScoredEmbedding) scored =
      ks_shared_ref(ks_panel_get_scored(ks_test_get_panel(window, 1)));
  activate(window, "lesson", "01-variance");
  ks_test_settle(window);
  g_assert_null(ks_test_find(window, "KsPaintingCanvas"));
  activate(window, "lesson-leave", NULL);
  ks_test_settle(window);
  assert_same_picture(window, 1, scored);

  activate(window, "open", "wine");
  ks_test_settle(window);
  g_assert_cmpuint(count_points(window), ==, 178);
  activate(window, "paint", NULL);
  ks_test_settle(window);
  assert_same_picture(window, 1, scored);
  ks_test_close_window(window);
}

static void test_saving(void) {
  g_autofree char *folder = g_dir_make_tmp("kernelscope-paint-XXXXXX", NULL);
  g_autofree char *table = g_build_filename(folder, "points.csv", NULL);
  g_autofree char *workspace = g_build_filename(folder, "study.kscope", NULL);
  g_autofree char *beside = g_strconcat(workspace, ".csv", NULL);
  KsWindow *window = open_painting();
  KsDocument *document = ks_window_get_document(window);
  ks_document_save(document, workspace);
  KS_TEST_WAIT(!ks_document_is_saving(document));
  g_assert_false(ks_document_is_modified(document));
  stroke(window, "Class 6", 120, 240, 50, 0);
  g_assert_true(ks_document_is_modified(document));
  activate(window, "save", NULL);
  KS_TEST_WAIT(!ks_document_is_saving(document));
  activate(window, "save-painting", NULL);
  ks_test_choose_file(window, table);
  KS_TEST_WAIT(g_file_test(table, G_FILE_TEST_EXISTS));
  g_autoptr(KsScoredEmbedding) scored =
      ks_shared_ref(ks_panel_get_scored(ks_test_get_panel(window, 1)));
  gsize points = count_points(window);
  ks_test_close_window(window);

  g_autofree char *line = g_strdup_printf("%s --scale none --method pca --method kspca", table);
  window = ks_test_open_window(line);
  assert_same_picture(window, 1, scored);
  ks_test_close_window(window);

  window = ks_test_start_window(workspace);
  KS_TEST_WAIT(ks_document_get_path(ks_window_get_document(window)));
  ks_test_settle(window);
  assert_same_picture(window, 1, scored);
  open_canvas(window);
  ks_test_settle(window);
  assert_same_picture(window, 1, scored);
  stroke(window, "Class 2", 140, 30, 0, 0);
  g_assert_cmpuint(count_points(window), ==, points + 3);
  g_assert_null(ks_test_find_anywhere("alert"));
  ks_test_close_window(window);
  g_assert_cmpint(g_remove(table) | g_remove(workspace) | g_remove(beside) | g_rmdir(folder), ==,
                  0);
}

static void test_blank_canvas_is_not_saved(void) {
  g_autofree char *workspace = g_build_filename(g_get_user_data_dir(), "blank.kscope", NULL);
  KsWindow *window = open_painting();
  KsDocument *document = ks_window_get_document(window);
  ks_document_save(document, workspace);
  KS_TEST_WAIT(!ks_document_is_saving(document));
  stroke(window, "Class 6", 120, 240, 50, 0);
  command(window, "painting.clear");
  activate(window, "save", NULL);
  g_assert_false(ks_document_is_saving(document));
  g_assert_nonnull(ks_test_find(window, "AdwToastWidget"));

  gtk_window_close(GTK_WINDOW(window));
  AdwMessageDialog *question = ks_test_find_anywhere("save-changes");
  g_assert_nonnull(strstr(adw_message_dialog_get_body(question), "too few points"));
  gtk_window_close(GTK_WINDOW(question));
  KS_TEST_WAIT(!ks_test_find_anywhere("save-changes"));

  command(window, "painting.undo");
  wait_for_data(window, get_data(window));
  activate(window, "save", NULL);
  KS_TEST_WAIT(!ks_document_is_saving(document));
  g_assert_false(ks_document_is_modified(document));
  ks_test_close_window(window);
}

static void test_closing(void) {
  KsWindow *window = open_painting();
  gpointer session = NULL;
  g_set_weak_pointer(&session, ks_window_get_session(window));
  gtk_window_close(GTK_WINDOW(window));
  gtk_window_close(ks_test_find_anywhere("discard-painting"));
  KS_TEST_WAIT(!ks_test_find_anywhere("discard-painting"));
  g_assert_true(gtk_widget_get_mapped(GTK_WIDGET(window)));
  gtk_window_close(GTK_WINDOW(window));
  g_autoptr(GtkWindow) dialog = g_object_ref(ks_test_find_anywhere("discard-painting"));
  adw_message_dialog_response(ADW_MESSAGE_DIALOG(dialog), "discard");
  gtk_window_destroy(dialog);
  g_clear_object(&dialog);
  KS_TEST_WAIT(!session);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/paint/from-blank", test_from_blank);
  g_test_add_func("/paint/steady", test_steady);
  g_test_add_func("/paint/undo-keeps-strokes", test_undo_keeps_strokes);
  g_test_add_func("/paint/away-and-back", test_away_and_back);
  g_test_add_func("/paint/saving", test_saving);
  g_test_add_func("/paint/blank-canvas-is-not-saved", test_blank_canvas_is_not_saved);
  g_test_add_func("/paint/closing", test_closing);
  g_test_add_func("/paint/blank-canvas-in-lesson", test_blank_canvas_in_lesson);
  g_test_add_func("/paint/colours-stay", test_colours_stay);
  return ks_test_window_run();
}
