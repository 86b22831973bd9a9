/* The window in little room, and controls that must agree with what is beside them. */
#include "tests/ui/window.h"
#include "ui/plot/captions.h"
#include "ui/plot/figure.h"
#include "ui/plot/palette.h"
#include "ui/widgets/common/support.h"

#define SCREEN_WIDTH 1280
#define SCREEN_HEIGHT 720

static void act(KsWindow *window, const char *action) {
  g_assert_true(gtk_widget_activate_action(GTK_WIDGET(window), action, NULL));
}

static void check_fits(KsWindow *window, const char *beside, const char *below) {
  int width = ks_widget_measure_least(GTK_WIDGET(window), GTK_ORIENTATION_HORIZONTAL, -1);
  int height = ks_widget_measure_least(GTK_WIDGET(window), GTK_ORIENTATION_VERTICAL,
                                       MAX(width, SCREEN_WIDTH));
  g_test_message("%u panels, %s, %s: %d × %d",
                 ks_session_count_panels(ks_window_get_session(window)), beside, below, width,
                 height);
  g_assert_cmpint(width, <=, SCREEN_WIDTH);
  g_assert_cmpint(height, <=, SCREEN_HEIGHT);
}

static void check_docks(KsWindow *window) {
  static const char *const beside[] = {"win.inspector", "win.explain"};
  static const char *const below[] = {"win.scores", "win.sweep", "win.tune"};
  for (gsize i = 0; i < G_N_ELEMENTS(beside); i++) {
    act(window, beside[i]);
    g_assert_nonnull(ks_dock_get_tool(ks_window_get_dock(window, KS_DOCK_BESIDE), NULL));
    for (gsize k = 0; k < G_N_ELEMENTS(below); k++) {
      act(window, below[k]);
      g_assert_nonnull(ks_dock_get_tool(ks_window_get_dock(window, KS_DOCK_BELOW), NULL));
      check_fits(window, beside[i], below[k]);
    }
    gtk_widget_activate_action(GTK_WIDGET(window), "win.experiment", "s", "hsic");
    check_fits(window, beside[i], "an experiment");
  }
}

/* These methods have the longest titles, the most buttons and the most rows of controls. */
static void test_everything_fits(void) {
  KsWindow *window = ks_test_open_window(
      "iris --sample 60 --method ukdr:map=rsf,dims=3 --method spca:dims=3 --method tsne "
      "--method umap --method kspca:dims=3 --method muhsic");
  KsSession *session = ks_window_get_session(window);
  act(window, "win.search");
  GtkRevealer *bar = ks_test_find(ks_test_find(window, "GtkSearchBar"), "GtkRevealer");
  KS_TEST_WAIT(gtk_revealer_get_child_revealed(bar));
  for (guint count = KS_MAXIMUM_PANELS; count > 0; count--) {
    g_assert_cmpuint(ks_session_count_panels(session), ==, count);
    check_docks(window);
    act(window, "win.present");
    check_fits(window, "presenting", "an experiment");
    act(window, "win.present");
    ks_session_remove_panel(session, ks_session_get_panel(session, count - 1));
  }
  ks_test_close_window(window);
}

static float find_top(KsWindow *window, guint index) {
  graphene_rect_t bounds;
  g_assert_true(gtk_widget_compute_bounds(ks_test_get_panel_view(window, index), GTK_WIDGET(window),
                                          &bounds));
  return bounds.origin.y;
}

static void test_columns_follow_the_room(void) {
  KsWindow *window = ks_test_open_window("iris --method pca --method spca --method kspca");
  g_assert_cmpfloat(find_top(window, 2), ==, find_top(window, 0));
  act(window, "win.inspector");
  KS_TEST_WAIT(find_top(window, 2) > find_top(window, 0));
  g_assert_cmpfloat(find_top(window, 1), ==, find_top(window, 0));
  act(window, "win.inspector");
  KS_TEST_WAIT(find_top(window, 2) == find_top(window, 0));
  ks_test_close_window(window);
}

static gboolean is_cut(GtkLabel *label) {
  return pango_layout_is_ellipsized(gtk_label_get_layout(label));
}

static void test_narrow_panel_keeps_its_words(void) {
  KsWindow *window = ks_test_open_window("iris --method muhsic --method spca --method pca "
                                         "--method pca --method pca --method pca");
  GtkWidget *view = ks_test_get_panel_view(window, 0);
  GtkWidget *slider = ks_test_find(ks_test_get_panel_view(window, 1), "KsSlider");
  GtkWidget *reset = gtk_widget_get_last_child(slider);
  g_assert_true(gtk_widget_get_mapped(reset));
  act(window, "win.inspector");
  KS_TEST_WAIT(!gtk_widget_get_mapped(reset));
  g_assert_true(gtk_widget_get_mapped(ks_test_find(slider, "GtkScale")));
  g_assert_false(is_cut(ks_test_find(view, "GtkLabel")));
  g_assert_false(is_cut(ks_test_find(view, "errors")));
  act(window, "win.inspector");
  KS_TEST_WAIT(gtk_widget_get_mapped(reset));
  ks_test_close_window(window);
}

static void test_rows_follow_a_class_filter(void) {
  KsWindow *window = ks_test_open_window("iris --classes setosa,virginica --method pca");
  GtkSpinButton *rows = ks_test_find(window, "sample");
  g_assert_cmpint(gtk_spin_button_get_value_as_int(rows), ==, 100);
  gtk_spin_button_set_value(rows, 40);
  ks_test_settle(window);
  g_assert_cmpuint(ks_session_get_prepared(ks_window_get_session(window))->split->whole_points, ==,
                   40);
  gtk_spin_button_set_value(rows, 130);
  ks_test_settle(window);
  g_assert_cmpint(gtk_spin_button_get_value_as_int(rows), ==, 100);
  ks_test_close_window(window);
}

static void test_axes_follow_a_quarter_turn(void) {
  KsWindow *window = ks_test_open_window("iris --method pca:dims=3");
  KsPanel *panel = ks_test_get_panel(window, 0);
  KsPanelState state = ks_panel_get_state(panel);
  state.orientation = (KsOrientation){0, -1, 1, 0};
  ks_panel_set_state(panel, &state);
  GtkWidget *chooser = ks_test_find(window, "KsAxisChooser");
  GtkDropDown *across = ks_test_find(chooser, "GtkDropDown");
  g_assert_cmpuint(gtk_drop_down_get_selected(across), ==, 1);
  ks_test_choose(ks_test_find_nth(chooser, "GtkDropDown", 1), "3");
  g_assert_cmpuint(ks_panel_get_positions(panel)->axes[0], ==, 1);
  g_assert_cmpuint(ks_panel_get_positions(panel)->axes[1], ==, 2);
  ks_test_close_window(window);
}

static void test_long_numbers_are_rounded(void) {
  static const struct {
    double number;
    const char *text;
  } cases[] = {{-0.83412659, "-0.8341"}, {1234.56, "1234.56"}, {123456.789, "123457"},
               {20240131, "20240131"},   {1000000, "1000000"}, {1.2345678e-9, "1.235e-09"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = ks_caption_number(cases[i].number);
    g_assert_cmpstr(text, ==, cases[i].text);
  }
}

static gsize count_warning_pixels(KsWindow *window, gboolean overfit) {
  const KsScoredEmbedding *scored = ks_panel_get_scored(ks_test_get_panel(window, 0));
  KsFigurePanel panel = {scored->embedding->spec, scored->embedding, .errors = scored->errors};
  panel.errors.overfit = overfit;
  KsFigure figure = {ks_session_get_prepared(ks_window_get_session(window)), &panel, .count = 1};
  cairo_surface_t *image = ks_figure_draw_image(&figure, NULL);
  const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(image);
  gsize count = 0;
  for (int i = cairo_image_surface_get_width(image) * cairo_image_surface_get_height(image); i--;)
    count += (pixels[i] & 0xffffff) == ks_palette_warning(FALSE);
  cairo_surface_destroy(image);
  return count;
}

static void test_figure_warns_of_overfitting(void) {
  KsWindow *window = ks_test_open_window("iris --method spca");
  gsize warned = count_warning_pixels(window, TRUE), plain = count_warning_pixels(window, FALSE);
  g_assert_cmpuint(warned, >, plain + 50);
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/layout/everything-fits", test_everything_fits);
  g_test_add_func("/layout/columns-follow-the-room", test_columns_follow_the_room);
  g_test_add_func("/layout/narrow-panel-keeps-its-words", test_narrow_panel_keeps_its_words);
  g_test_add_func("/layout/rows-follow-a-class-filter", test_rows_follow_a_class_filter);
  g_test_add_func("/layout/axes-follow-a-quarter-turn", test_axes_follow_a_quarter_turn);
  g_test_add_func("/layout/long-numbers-are-rounded", test_long_numbers_are_rounded);
  g_test_add_func("/layout/figure-warns-of-overfitting", test_figure_warns_of_overfitting);
  return ks_test_window_run();
}
