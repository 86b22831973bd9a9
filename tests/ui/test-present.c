/* Presenting. There is no window manager, so the window keeps its 1280 × 720. */
#include "app/desktop/actions.h"
#include "tests/ui/window.h"
#include "ui/widgets/plots/plot-view.h"
#include "ui/widgets/window/magnifier.h"

#define FOUR_PANELS "wine --method pca --method spca --method kspca --method tsne"

static gboolean is_presenting(KsWindow *window) {
  g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(window), "present");
  return g_variant_get_boolean(state);
}

static void wait_for_layout(KsWindow *window) {
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
  gint64 last = gdk_frame_clock_get_frame_counter(clock) + 2;
  while (gdk_frame_clock_get_frame_counter(clock) < last) {
    gtk_widget_queue_draw(GTK_WIDGET(window));
    ks_test_iterate();
  }
  ks_test_settle(window);
}

static void toggle(KsWindow *window) {
  g_action_group_activate_action(G_ACTION_GROUP(window), "present", NULL);
  wait_for_layout(window);
}

/* Returns whether the key was kept from the focused widget. */
static gboolean press(KsWindow *window, guint key, GdkModifierType modifiers) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(window));
  gboolean taken = FALSE;
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) each = g_list_model_get_item(controllers, i);
    if (g_strcmp0(gtk_event_controller_get_name(GTK_EVENT_CONTROLLER(each)), "presenter-keys"))
      continue;
    g_signal_emit_by_name(each, "key-pressed", key, 0, modifiers, &taken);
    g_signal_emit_by_name(each, "key-released", key, 0, modifiers);
  }
  ks_test_settle(window);
  return taken;
}

static graphene_rect_t get_bounds(KsWindow *window, GtkWidget *widget) {
  graphene_rect_t bounds;
  g_assert_true(gtk_widget_compute_bounds(widget, GTK_WIDGET(window), &bounds));
  return bounds;
}

/* In the screen's pixels. */
static double get_marker_radius(KsWindow *window) {
  GtkWidget *plot_view = ks_test_find(window, "KsPlotView");
  KsPlot plot;
  g_assert_true(ks_plot_view_get_plot(KS_PLOT_VIEW(plot_view), &plot));
  return ks_plot_get_radius(&plot) * get_bounds(window, plot_view).size.width / plot.width;
}

static void assert_all_fits(KsWindow *window) {
  g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(window)), <=, 1280);
  g_assert_cmpint(gtk_widget_get_height(GTK_WIDGET(window)), <=, 720);
  for (guint i = 0; ks_test_get_panel_view(window, i); i++) {
    graphene_rect_t bounds = get_bounds(window, ks_test_get_panel_view(window, i));
    g_assert_cmpfloat(bounds.origin.x + bounds.size.width, <=, 1280);
    g_assert_cmpfloat(bounds.origin.y + bounds.size.height, <=, 720);
  }
}

static void test_enlarges_and_restores(void) {
  KsWindow *window = ks_test_open_window(FOUR_PANELS);
  GtkWidget *legend = ks_test_find(window, "KsLegend");
  GtkWidget *stop = ks_test_find(window, "stop-presenting");
  double radius = get_marker_radius(window), height = get_bounds(window, legend).size.height;
  g_assert_false(gtk_widget_get_mapped(stop));

  toggle(window);
  g_assert_cmpfloat(get_marker_radius(window), >, 1.3 * radius);
  g_assert_cmpfloat(get_bounds(window, legend).size.height, >, 1.2 * height);
  g_assert_false(gtk_widget_get_mapped(ks_test_find(window, "add-panel")));
  g_assert_true(gtk_widget_get_mapped(stop));
  assert_all_fits(window);

  g_signal_emit_by_name(stop, "clicked");
  wait_for_layout(window);
  g_assert_false(is_presenting(window));
  g_assert_cmpfloat(get_marker_radius(window), ==, radius);
  g_assert_cmpfloat(get_bounds(window, legend).size.height, ==, height);
  g_assert_true(gtk_widget_get_mapped(ks_test_find(window, "add-panel")));
  ks_test_close_window(window);
}

static void test_crowded_window_is_enlarged_less(void) {
  KsWindow *window = ks_test_open_window(FOUR_PANELS);
  GtkWidget *plot = ks_test_find(window, "KsPlotView");
  toggle(window);
  double roomy = ks_get_magnification(plot);
  g_action_group_activate_action(G_ACTION_GROUP(window), "scores", NULL);
  wait_for_layout(window);
  g_assert_cmpfloat(ks_get_magnification(plot), <, roomy);
  assert_all_fits(window);
  ks_test_close_window(window);
}

static void assert_whole(GtkScrolledWindow *scroller) {
  GtkAdjustment *down = gtk_scrolled_window_get_vadjustment(scroller);
  g_assert_cmpfloat(gtk_adjustment_get_upper(down), <=, gtk_adjustment_get_page_size(down));
}

static void test_canvas_and_scores_are_whole(void) {
  KsWindow *window = ks_test_open_window(FOUR_PANELS);
  g_action_group_activate_action(G_ACTION_GROUP(window), "paint", NULL);
  wait_for_layout(window);
  gpointer gesture =
      ks_test_find_controller(ks_test_find(window, "KsPaintingCanvas"), GTK_TYPE_GESTURE_DRAG);
  g_signal_emit_by_name(gesture, "drag-begin", 40.0, 60.0);
  g_signal_emit_by_name(gesture, "drag-update", 200.0, 40.0);
  KS_TEST_WAIT(ks_window_shows_data(window));
  toggle(window);
  g_action_group_activate_action(G_ACTION_GROUP(window), "scores", NULL);
  wait_for_layout(window);
  assert_all_fits(window);
  assert_whole(ks_test_find(window, "paint"));
  assert_whole(ks_test_find(ks_test_find(window, "scores"), "GtkScrolledWindow"));
  ks_test_close_window(window);
}

static void test_workspace_is_untouched(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  KsDocument *document = ks_window_get_document(window);
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), "talk.kernelscope", NULL);
  ks_document_save(document, path);
  KS_TEST_WAIT(!ks_document_is_saving(document));
  g_assert_nonnull(ks_document_get_path(document));
  toggle(window);
  g_assert_false(ks_document_is_modified(document));
  g_assert_cmpfloat(ks_session_get_appearance(ks_window_get_session(window)).point_size, ==, 1);
  g_assert_false(ks_history_can_undo(ks_window_get_history(window)));
  ks_test_close_window(window);
}

static void test_escape(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  g_assert_false(press(window, GDK_KEY_Escape, 0));
  toggle(window);
  g_action_group_activate_action(G_ACTION_GROUP(window), "select-all", NULL);
  g_assert_false(press(window, GDK_KEY_Escape, 0));
  g_action_group_activate_action(G_ACTION_GROUP(window), "select-none", NULL);
  g_assert_true(is_presenting(window));
  g_assert_true(press(window, GDK_KEY_Escape, 0));
  g_assert_false(is_presenting(window));
  g_assert_false(press(window, GDK_KEY_Escape, 0));
  ks_test_close_window(window);
}

static void start_lesson(KsWindow *window, const char *name) {
  gtk_widget_activate_action(GTK_WIDGET(window), "win.lesson", "s", name);
  wait_for_layout(window);
}

static void assert_step(KsWindow *window, int step) {
  g_autofree char *start = g_strdup_printf("Step %d of", step);
  g_assert_true(
      g_str_has_prefix(gtk_label_get_text(ks_test_find(window, "lesson-position")), start));
}

static void test_keys_step(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  start_lesson(window, "01-variance");
  g_assert_false(press(window, GDK_KEY_Right, 0));
  press(window, GDK_KEY_Page_Down, 0);
  assert_step(window, 2);
  press(window, GDK_KEY_Page_Up, 0);
  assert_step(window, 1);
  toggle(window);
  /* Taken even where there is no step to go to, or it would move a slider. */
  g_assert_true(press(window, GDK_KEY_Left, 0));
  assert_step(window, 1);
  press(window, GDK_KEY_Right, 0);
  assert_step(window, 2);
  g_assert_true(
      gtk_widget_grab_focus(ks_test_find(ks_test_find(window, "supervision"), "GtkScale")));
  press(window, GDK_KEY_Page_Down, 0);
  assert_step(window, 3);
  g_assert_false(press(window, GDK_KEY_Left, GDK_ALT_MASK));
  press(window, GDK_KEY_Left, 0);
  assert_step(window, 2);
  press(window, GDK_KEY_Page_Up, 0);
  assert_step(window, 1);

  gtk_widget_activate_action(GTK_WIDGET(window), "win.lesson-leave", NULL);
  g_assert_false(press(window, GDK_KEY_Right, 0));
  g_assert_false(press(window, GDK_KEY_Page_Down, 0));
  ks_test_close_window(window);
}

static void test_typing_keeps_the_keys(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  toggle(window);
  start_lesson(window, "01-variance");
  press(window, GDK_KEY_Right, 0);
  wait_for_layout(window);
  g_assert_true(
      gtk_widget_grab_focus(ks_test_find(ks_test_find(window, "supervision"), "GtkEntry")));
  g_assert_false(press(window, GDK_KEY_Left, 0));
  assert_step(window, 2);
  press(window, GDK_KEY_Return, 0);
  press(window, GDK_KEY_Left, 0);
  assert_step(window, 1);
  ks_test_close_window(window);
}

static void test_four_panels_fit_beside_a_lesson(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  toggle(window);
  start_lesson(window, "01-variance");
  while (ks_session_count_panels(ks_window_get_session(window)) < 4)
    gtk_widget_activate_action(GTK_WIDGET(window), "win.add-panel", "s", "ukdr");
  wait_for_layout(window);
  GtkWidget *pane = ks_test_find(window, "KsLessonPane");
  g_assert_true(gtk_widget_get_mapped(pane));
  g_assert_cmpfloat(ks_get_magnification(pane), >, 1.2);
  assert_all_fits(window);
  ks_test_close_window(window);
}

static void test_lessons_keep_one_type_size(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  GActionGroup *actions = G_ACTION_GROUP(window);
  toggle(window);
  static const char *const lessons[] = {"04-dependence", "06-family"};
  for (gsize i = 0; i < G_N_ELEMENTS(lessons); i++) {
    g_action_group_activate_action(actions, "lesson", g_variant_new_string(lessons[i]));
    for (gboolean more = TRUE; more;) {
      ks_test_settle(window);
      wait_for_layout(window);
      g_assert_cmpfloat(ks_get_magnification(ks_test_find(window, "KsLessonPane")), >, 1.24);
      more = g_action_group_get_action_enabled(actions, "lesson-next");
      if (more)
        g_action_group_activate_action(actions, "lesson-next", NULL);
    }
  }
  ks_test_close_window(window);
}

static void test_lesson_keeps_a_narrow_window(void) {
  KsWindow *window = ks_test_open_window(FOUR_PANELS);
  gtk_window_set_default_size(GTK_WINDOW(window), 600, 700);
  KS_TEST_WAIT(gtk_widget_get_width(GTK_WIDGET(window)) <= 600);
  g_action_group_activate_action(G_ACTION_GROUP(window), "lesson",
                                 g_variant_new_string("06-family"));
  ks_test_settle(window);
  wait_for_layout(window);
  g_assert_nonnull(ks_test_find(window, "KsExplainTool"));
  g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(window)), <=, 600);
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/present/enlarges-and-restores", test_enlarges_and_restores);
  g_test_add_func("/present/crowded", test_crowded_window_is_enlarged_less);
  g_test_add_func("/present/canvas-and-scores", test_canvas_and_scores_are_whole);
  g_test_add_func("/present/workspace-untouched", test_workspace_is_untouched);
  g_test_add_func("/present/escape", test_escape);
  g_test_add_func("/present/keys-step", test_keys_step);
  g_test_add_func("/present/typing", test_typing_keeps_the_keys);
  g_test_add_func("/present/four-panels-and-lesson", test_four_panels_fit_beside_a_lesson);
  g_test_add_func("/present/one-type-size", test_lessons_keep_one_type_size);
  g_test_add_func("/present/narrow-lesson", test_lesson_keeps_a_narrow_window);
  return ks_test_window_run();
}
