/* The first view, driven through its real widgets. */
#include "engine/methods/registry.h"
#include "tests/ui/window.h"
#include "ui/plot/plot-drawing.h"
#include "ui/widgets/plots/plot-view.h"

#include <glib/gstdio.h>
#include <math.h>

static const KsEmbedding *get_snapshot(KsWindow *window, guint index) {
  const KsScoredEmbedding *scored = ks_panel_get_scored(ks_test_get_panel(window, index));
  return scored ? scored->embedding : NULL;
}

static KsPlot get_scene(KsWindow *window, guint index) {
  KsPlot plot;
  g_assert_true(ks_plot_view_get_plot(
      ks_test_find(ks_test_get_panel_view(window, index), "KsPlotView"), &plot));
  return plot;
}

static gpointer find_in_slider(KsWindow *window, guint index, const char *name, const char *part) {
  return ks_test_find(ks_test_find(ks_test_get_panel_view(window, index), name), part);
}

/* The plot on screen must be the cold fit of the panel's settings, turned and scaled. */
static void assert_shows_cold_fit(KsWindow *window, guint index) {
  KsPanel *panel = ks_test_get_panel(window, index);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsEmbedding) cold =
      ks_fit_run(context, ks_panel_get_problem(panel), ks_panel_get_spec(panel));
  const KsDense *want = cold->coordinates, *got = get_snapshot(window, index)->coordinates;
  g_assert_cmpmem(got->values, ks_dense_size(got), want->values, ks_dense_size(want));
  const KsPositions *positions = get_scene(window, index).positions;
  for (gsize i = 1; i < want->rows; i++) {
    const double *a = ks_dense_row(want, i - 1), *b = ks_dense_row(want, i);
    KsPoint p = positions->points[i - 1], q = positions->points[i];
    g_assert_cmpfloat_with_epsilon(hypot(p.x - q.x, p.y - q.y),
                                   hypot(a[0] - b[0], a[1] - b[1]) / positions->unit, 1e-4);
  }
}

static gboolean shows(KsWindow *window, guint index, const char *name, double value) {
  return ks_spec_get(&get_snapshot(window, index)->spec, name) == value;
}

static void check_slider(guint index, const char *name) {
  KsWindow *window = ks_test_open_window("digits --sample 300");
  KsPanel *panel = ks_test_get_panel(window, index);
  g_autoptr(KsEmbedding) first = ks_shared_ref(get_snapshot(window, index));
  const KsEmbedding *neighbour = get_snapshot(window, 0);
  GtkRange *scale = find_in_slider(window, index, name, "GtkScale");
  for (int move = 1; move <= 3; move++) {
    double before = ks_spec_get(&get_snapshot(window, index)->used, name);
    gtk_range_set_value(scale, gtk_range_get_value(scale) - 0.03);
    double value = ks_spec_get(ks_panel_get_spec(panel), name);
    g_assert_cmpfloat(value, <, before);
    KS_TEST_WAIT(shows(window, index, name, value));
  }
  KS_TEST_WAIT(!get_snapshot(window, index)->preview);
  ks_test_settle(window);
  assert_shows_cold_fit(window, index);
  g_assert_cmpfloat(get_snapshot(window, index)->coordinates->values[0], !=,
                    first->coordinates->values[0]);
  g_assert_true(get_snapshot(window, 0) == neighbour);

  GtkWidget *reset = gtk_widget_get_last_child(gtk_widget_get_parent(GTK_WIDGET(scale)));
  g_signal_emit_by_name(reset, "clicked");
  ks_test_settle(window);
  g_assert_cmpfloat(get_snapshot(window, index)->coordinates->values[0], ==,
                    first->coordinates->values[0]);
  ks_test_close_window(window);
}

static void test_supervision_slider(void) {
  check_slider(1, "supervision");
}

static void test_bandwidth_slider(void) {
  check_slider(2, "bandwidth");
}

static void test_sparsity_slider(void) {
  check_slider(3, "sparsity");
}

static void test_first_view(void) {
  static const char *const expected[] = {"pca", "spca", "kspca", "ukdr"};
  KsWindow *window = ks_test_open_window("iris");
  g_assert_cmpuint(ks_session_count_panels(ks_window_get_session(window)), ==, 4);
  for (guint i = 0; i < G_N_ELEMENTS(expected); i++) {
    g_autofree char *spec = ks_spec_to_string(&get_snapshot(window, i)->spec);
    g_assert_cmpstr(spec, ==, expected[i]);
    g_assert_cmpuint(get_snapshot(window, i)->problem->test->rows, ==, 30);
    GtkLabel *errors = ks_test_find(ks_test_get_panel_view(window, i), "errors");
    g_assert_nonnull(strstr(gtk_widget_get_tooltip_text(GTK_WIDGET(errors)), "another class"));
    g_assert_nonnull(strstr(gtk_label_get_text(errors), "held"));
    assert_shows_cold_fit(window, i);
  }
  ks_test_close_window(window);
}

static void test_typed_values(void) {
  KsWindow *window = ks_test_open_window("iris --method kspca --method ukdr:map=rsf");
  GtkWidget *bandwidth = find_in_slider(window, 0, "bandwidth", "GtkEntry");
  ks_test_type(bandwidth, "0,25");
  ks_test_type(bandwidth, "wide");
  g_assert_true(gtk_widget_has_css_class(bandwidth, "error"));
  ks_test_type(find_in_slider(window, 1, "sparsity", "GtkEntry"), "82");
  ks_test_settle(window);
  g_assert_true(shows(window, 0, "bandwidth", 0.25));
  g_assert_cmpfloat_with_epsilon(ks_spec_get(&get_snapshot(window, 1)->spec, "sparsity"), 0.82,
                                 1e-12);
  ks_test_close_window(window);
}

static void test_one_to_six_panels(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  KsSession *session = ks_window_get_session(window);
  for (int i = 0; i < 8; i++)
    gtk_widget_activate_action(GTK_WIDGET(window), "win.add-panel", "s", "kspca");
  g_assert_cmpuint(ks_session_count_panels(session), ==, 6);
  g_assert_false(gtk_widget_get_sensitive(ks_test_find(window, "add-panel")));
  gtk_widget_activate_action(ks_test_get_panel_view(window, 5), "panel.method", "s", "ukdr");
  for (int i = 0; i < 8; i++)
    gtk_widget_activate_action(ks_test_get_panel_view(window, 0), "panel.remove", NULL);
  ks_test_settle(window);
  g_assert_cmpuint(ks_session_count_panels(session), ==, 1);
  g_assert_cmpstr(get_snapshot(window, 0)->spec.method->name, ==, "ukdr");
  ks_test_close_window(window);
}

static void test_failure_stays_in_its_panel(void) {
  KsWindow *window = ks_test_open_window("iris --label none --method spca --method pca");
  GtkWidget *failure = ks_test_find(ks_test_get_panel_view(window, 0), "failure");
  g_assert_true(gtk_widget_is_visible(failure));
  g_assert_nonnull(strstr(gtk_label_get_text(GTK_LABEL(failure)), "label"));
  assert_shows_cold_fit(window, 1);

  GtkDropDown *label = ks_test_find(window, "label");
  gtk_drop_down_set_selected(label, g_list_model_get_n_items(gtk_drop_down_get_model(label)) - 1);
  ks_test_settle(window);
  g_assert_false(gtk_widget_is_visible(failure));
  assert_shows_cold_fit(window, 0);
  ks_test_close_window(window);
}

static void test_choice_of_axes(void) {
  KsWindow *window = ks_test_open_window("iris --method pca:dims=4 --method pca");
  g_assert_false(gtk_widget_is_visible(ks_test_find_nth(window, "KsAxisChooser", 1)));
  GtkWidget *chooser = ks_test_find(window, "KsAxisChooser");
  gtk_drop_down_set_selected(ks_test_find_nth(chooser, "GtkDropDown", 1), 3);
  ks_test_settle(window);
  const KsDense *coordinates = get_snapshot(window, 0)->coordinates;
  const KsPositions *positions = get_scene(window, 0).positions;
  for (gsize i = 1; i < positions->count; i++)
    g_assert_cmpfloat_with_epsilon(
        (positions->points[i].y - positions->points[0].y) * positions->unit,
        ks_dense_row(coordinates, i)[3] - ks_dense_row(coordinates, 0)[3], 1e-4);

  gtk_widget_activate_action(ks_test_get_panel_view(window, 0), "panel.reset-parameters", NULL);
  ks_test_settle(window);
  g_assert_false(gtk_widget_is_visible(chooser));
  assert_shows_cold_fit(window, 0);
  ks_test_close_window(window);
}

static void test_offer_of_a_sample(void) {
  KsWindow *window = ks_test_open_window("digits --method ukdr:objective=conditional --holdout 0");
  GtkWidget *offer = ks_test_find(window, "use-sample");
  g_assert_true(gtk_widget_is_visible(offer));
  g_signal_emit_by_name(offer, "clicked");
  KS_TEST_WAIT(get_snapshot(window, 0));
  const KsSpec *spec = &get_snapshot(window, 0)->spec;
  g_assert_cmpuint(get_snapshot(window, 0)->coordinates->rows, ==, spec->method->row_limit(spec));
  ks_test_close_window(window);
}

static void test_legend_and_hover(void) {
  KsWindow *window = ks_test_open_window("digits --sample 200 --method pca");
  KsPlot plot = get_scene(window, 0);
  KsPoint at = ks_mapping_apply(ks_plot_get_mapping(&plot), plot.positions->points[7]);
  g_assert_cmpint(ks_plot_pick(&plot, at.x, at.y), ==, 7);
  ks_highlights_set_hovered(ks_session_get_highlights(ks_window_get_session(window)), 7);
  g_assert_true(gtk_widget_is_visible(ks_test_find(window, "hover-card")));

  gtk_toggle_button_set_active(ks_test_find_nth(ks_test_find(window, "KsLegend"), "GtkToggleButton",
                                                plot.colouring->groups[7]),
                               FALSE);
  plot = get_scene(window, 0);
  g_assert_false(ks_plot_shows(&plot, 7));
  ks_test_close_window(window);
}

static gboolean is_in_sight(KsWindow *window, const char *name) {
  graphene_rect_t bounds;
  g_assert_true(gtk_widget_compute_bounds(ks_test_find(window, name), GTK_WIDGET(window), &bounds));
  return bounds.size.height > 0 &&
         bounds.origin.y + bounds.size.height <= (float)gtk_widget_get_height(GTK_WIDGET(window));
}

static void test_long_legend_leaves_the_notes_in_sight(void) {
  g_autoptr(GString) table = g_string_new("x,y,class\n");
  for (int row = 0; row < 200; row++)
    g_string_append_printf(table, "%d,%d,c%d\n", row % 7, row % 11, row % 40);
  g_autofree char *path = NULL;
  g_close(g_file_open_tmp("classes-XXXXXX.csv", &path, NULL), NULL);
  g_assert_true(g_file_set_contents(path, table->str, -1, NULL));
  g_autofree char *command_line = g_strconcat(path, " --method pca", NULL);
  KsWindow *window = ks_test_open_window(command_line);
  g_assert_false(is_in_sight(window, "KsLegend"));
  g_assert_true(is_in_sight(window, "data-notes"));
  ks_test_close_window(window);
  g_unlink(path);
}

static void test_short_legend_scrolls_with_the_notes(void) {
  KsWindow *window = ks_test_open_window("wine --label alcohol --method pca");
  GtkWidget *legend = ks_test_find(window, "KsLegend"), *notes = ks_test_find(window, "data-notes");
  g_assert_nonnull(gtk_widget_get_first_child(notes));
  g_assert_true(gtk_widget_get_ancestor(legend, GTK_TYPE_SCROLLED_WINDOW) ==
                gtk_widget_get_ancestor(notes, GTK_TYPE_SCROLLED_WINDOW));
  ks_test_close_window(window);
}

static const char *get_toast_text(KsWindow *window) {
  GtkWidget *toast = ks_test_find(window, "AdwToastWidget");
  return toast ? gtk_label_get_text(ks_test_find(toast, "GtkLabel")) : "";
}

static void test_newest_toast_wins(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  ks_window_toast(window, "First");
  ks_window_toast(window, "Stale");
  ks_window_toast(window, "<Newest>");
  KS_TEST_WAIT(!g_str_equal(get_toast_text(window), "First"));
  g_assert_cmpstr(get_toast_text(window), ==, "<Newest>");
  ks_test_close_window(window);
}

static void test_method_names_are_whole(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  GtkMenuButton *button = ks_test_find(window, "add-panel");
  gtk_menu_button_popup(button);
  GtkLabel *title = ks_test_find(ks_test_find(button, "ukdr"), "GtkLabel");
  KS_TEST_WAIT(gtk_widget_get_width(GTK_WIDGET(title)) > 0);
  g_assert_false(pango_layout_is_ellipsized(gtk_label_get_layout(title)));
  gtk_menu_button_popdown(button);
  ks_test_close_window(window);
}

static void test_pause_and_resume(void) {
  KsWindow *window = ks_test_start_window("digits --method ukdr");
  KS_TEST_WAIT(get_snapshot(window, 0));
  GtkWidget *run = ks_test_find(window, "run");
  KsPanel *panel = ks_test_get_panel(window, 0);
  ks_panel_restart(panel);
  g_signal_emit_by_name(run, "clicked");
  g_assert_true(ks_panel_get_status(panel)->paused);
  g_signal_emit_by_name(run, "clicked");
  g_assert_false(ks_panel_get_status(panel)->paused);
  ks_test_settle(window);
  assert_shows_cold_fit(window, 0);
  ks_test_close_window(window);
}

static void test_change_and_close_in_mid_fit(void) {
  KsWindow *window = ks_test_start_window("digits");
  KS_TEST_WAIT(ks_session_get_prepared(ks_window_get_session(window)));
  gtk_widget_activate_action(GTK_WIDGET(window), "win.open", "s", "rings");
  gtk_widget_activate_action(GTK_WIDGET(window), "win.open", "s", "diabetes");
  ks_test_settle(window);
  g_assert_cmpuint(get_snapshot(window, 3)->coordinates->rows, ==, 442);

  gtk_widget_activate_action(GTK_WIDGET(window), "win.open", "s", "digits");
  KS_TEST_WAIT(!ks_session_is_loading(ks_window_get_session(window)));
  g_assert_true(ks_panel_get_status(ks_test_get_panel(window, 3))->busy);
  ks_test_close_window(window);
}

static void test_bad_file_keeps_the_data(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  gtk_widget_activate_action(GTK_WIDGET(window), "win.open", "s", "/no/<such>/file.csv");
  ks_test_settle(window);
  GtkWidget *alert = ks_test_find_anywhere("alert");
  g_assert_nonnull(strstr(gtk_label_get_text(GTK_LABEL(alert)), "<such>/file.csv"));
  gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(alert)));
  g_assert_cmpuint(get_snapshot(window, 0)->coordinates->rows, ==, 150);
  ks_test_close_window(window);
}

static gboolean is_frame_clock_still(KsWindow *window) {
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
  gint64 frames = gdk_frame_clock_get_frame_counter(clock);
  for (int round = 0; round < 20; round++) {
    g_usleep(10000);
    while (g_main_context_iteration(NULL, FALSE))
      continue;
  }
  return gdk_frame_clock_get_frame_counter(clock) == frames;
}

static void test_rest_after_a_slow_load(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  gtk_widget_activate_action(GTK_WIDGET(window), "win.open", "s", "wine");
  /* As a load of unknown length does. */
  gtk_progress_bar_pulse(GTK_PROGRESS_BAR(
      gtk_widget_get_template_child(GTK_WIDGET(window), KS_TYPE_WINDOW, "load_progress")));
  ks_test_settle(window);
  KS_TEST_WAIT(is_frame_clock_still(window));
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/window/first-view", test_first_view);
  g_test_add_func("/window/slider/supervision", test_supervision_slider);
  g_test_add_func("/window/slider/bandwidth", test_bandwidth_slider);
  g_test_add_func("/window/slider/sparsity", test_sparsity_slider);
  g_test_add_func("/window/slider/typed", test_typed_values);
  g_test_add_func("/window/one-to-six-panels", test_one_to_six_panels);
  g_test_add_func("/window/failure-stays-in-its-panel", test_failure_stays_in_its_panel);
  g_test_add_func("/window/choice-of-axes", test_choice_of_axes);
  g_test_add_func("/window/offer-of-a-sample", test_offer_of_a_sample);
  g_test_add_func("/window/legend-and-hover", test_legend_and_hover);
  g_test_add_func("/window/long-legend", test_long_legend_leaves_the_notes_in_sight);
  g_test_add_func("/window/short-legend", test_short_legend_scrolls_with_the_notes);
  g_test_add_func("/window/newest-toast-wins", test_newest_toast_wins);
  g_test_add_func("/window/method-names-are-whole", test_method_names_are_whole);
  g_test_add_func("/window/pause-and-resume", test_pause_and_resume);
  g_test_add_func("/window/change-and-close-in-mid-fit", test_change_and_close_in_mid_fit);
  g_test_add_func("/window/bad-file-keeps-the-data", test_bad_file_keeps_the_data);
  g_test_add_func("/window/rest-after-a-slow-load", test_rest_after_a_slow_load);
  return ks_test_window_run();
}
