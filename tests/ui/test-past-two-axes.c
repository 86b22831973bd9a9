/* Turning, touring, facets, and the pages of Scores. */
#include "tests/ui/window.h"
#include "ui/study/repeats.h"

#include <math.h>
#include <string.h>

static void drag(GtkWidget *view, double x, double y, double right, double down) {
  gpointer gesture = ks_test_find_controller(view, GTK_TYPE_GESTURE_DRAG);
  g_signal_emit_by_name(gesture, "drag-begin", x, y);
  g_signal_emit_by_name(gesture, "drag-update", right, down);
  g_signal_emit_by_name(gesture, "drag-end", right, down);
}

static double get_plane_error(KsPanel *panel) {
  return ks_scored_get_plane_errors(ks_panel_get_scored(panel), ks_panel_get_plane(panel)).held_out;
}

static void test_turn_and_steer(void) {
  KsWindow *window = ks_test_open_window("swiss-roll --sample 300 --method pca");
  KsPanel *panel = ks_test_get_panel(window, 0);
  GtkWidget *view = ks_test_find(window, "KsPlotView");
  gtk_widget_activate_action(view, "panel.plane", "s", "turn");
  KS_TEST_WAIT(ks_panel_get_plane(panel)->has_depth);
  ks_test_settle(window);
  KsPlane before = *ks_panel_get_plane(panel);
  double unit = ks_panel_get_positions(panel)->unit;
  drag(view, 400, 200, 90, 0);
  g_assert_cmpfloat(ks_panel_get_plane(panel)->basis[KS_ACROSS][2], >,
                    before.basis[KS_ACROSS][2] + 0.1);
  g_assert_cmpfloat(ks_panel_get_positions(panel)->unit, ==, unit);
  KS_TEST_WAIT(!isnan(get_plane_error(panel)));

  const KsCompass *compass = ks_panel_get_compass(panel);
  KsMapping circle =
      ks_compass_get_mapping(gtk_widget_get_width(view), gtk_widget_get_height(view));
  double place[3], direction[KS_PLANE_AXES];
  memcpy(direction, compass->directions[0], sizeof direction);
  ks_plane_place(ks_panel_get_plane(panel), direction, KS_PLANE_AXES, place);
  drag(view, circle.x + circle.scale * place[0], circle.y - circle.scale * place[1],
       -circle.scale * place[0], circle.scale * (place[1] + 0.5));
  ks_plane_place(ks_panel_get_plane(panel), direction, KS_PLANE_AXES, place);
  g_assert_cmpfloat_with_epsilon(hypot(place[0], place[1] + 0.5), 0, 1e-3);
  g_signal_emit_by_name(ks_test_find(window, "plane-reset"), "clicked");
  g_assert_true(ks_planes_equal(ks_panel_get_plane(panel), &ks_first_plane));
  ks_test_close_window(window);
}

static void test_tour_and_best_plane(void) {
  KsWindow *window = ks_test_open_window("wine --method features");
  KsPanel *panel = ks_test_get_panel(window, 0);
  g_assert_cmpstr(ks_panel_get_axis_names(panel)[0], ==, "alcohol");
  g_assert_cmpfloat(get_plane_error(panel), >, 0.1);
  gtk_toggle_button_set_active(ks_test_find(window, "plane-tour"), TRUE);
  KS_TEST_WAIT(ks_panel_get_plane(panel)->basis[KS_ACROSS][0] < 0.999);
  gtk_range_set_value(ks_test_find(window, "plane-scrubber"), 0.5);
  g_assert_false(gtk_toggle_button_get_active(ks_test_find(window, "plane-tour")));
  KS_TEST_WAIT(!isnan(get_plane_error(panel)));
  g_signal_emit_by_name(ks_test_find(window, "plane-best"), "clicked");
  KS_TEST_WAIT(get_plane_error(panel) < 0.06);
  gtk_toggle_button_set_active(ks_test_find(window, "plane-tour"), TRUE);
  ks_test_close_window(window);
}

static gsize count_misclassified(KsWindow *window) {
  KsColours *colours = ks_session_get_colours(ks_window_get_session(window));
  KS_TEST_WAIT(!isnan(get_plane_error(ks_test_get_panel(window, 0))) &&
               !ks_colours_is_busy(colours));
  return ks_colours_get(colours, ks_test_get_panel(window, 0))->sizes[1];
}

/* Alcohol and malic acid miss about a quarter of the wines, and all the features a twentieth. */
static void test_error_colours_follow_the_plane(void) {
  KsWindow *window = ks_test_open_window("wine --method features");
  KsSession *session = ks_window_get_session(window);
  KsAppearance appearance = ks_session_get_appearance(session);
  appearance.colour_by = KS_COLOUR_BY_ERROR;
  ks_session_set_appearance(session, appearance);
  g_assert_cmpuint(count_misclassified(window), >, 30);
  g_signal_emit_by_name(ks_test_find(window, "plane-best"), "clicked");
  KS_TEST_WAIT(get_plane_error(ks_test_get_panel(window, 0)) < 0.06);
  g_assert_cmpuint(count_misclassified(window), <, 8);
  ks_test_close_window(window);
}

static void test_facets(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  KsPanel *panel = ks_test_get_panel(window, 0);
  g_autoptr(KsPositions) flat = ks_shared_ref(ks_panel_get_positions(panel));
  gtk_widget_activate_action(ks_test_get_panel_view(window, 0), "panel.facets", NULL);
  ks_test_choose(ks_test_find_anywhere("facet-column"), "species");
  ks_test_answer("facet-column", "apply");
  const KsPositions *split = ks_panel_get_positions(panel);
  const gint32 *classes = ks_panel_get_problem(panel)->labels->classes;
  g_assert_cmpuint(split->facets->count, ==, 3);
  for (gsize point = 0; point < split->count; point++) {
    g_assert_cmpint((int)(1.5 * (split->points[point].x / split->half_width + 1)), ==,
                    classes[point]);
    g_assert_cmpfloat_with_epsilon(split->unit * (split->points[point].y - split->points[0].y),
                                   flat->unit * (flat->points[point].y - flat->points[0].y), 1e-5);
  }
  ks_test_close_window(window);
}

static GtkWidget *open_page(KsWindow *window, const char *name, const char *verdict) {
  g_autofree char *button = g_strconcat("page-", name, NULL);
  gtk_toggle_button_set_active(ks_test_find(window, button), TRUE);
  GtkWidget *page = ks_test_find(window, name);
  if (verdict)
    KS_TEST_WAIT(strstr(gtk_label_get_text(ks_test_find(page, "verdict")), verdict));
  return page;
}

static void test_pages(void) {
  KsWindow *window = ks_test_open_window("wine --method lda --method pca:dims=1");
  KsSession *session = ks_window_get_session(window);
  g_action_group_activate_action(G_ACTION_GROUP(window), "scores", NULL);
  open_page(window, "repeat", "LDA is reliably best");
  g_assert_cmpuint(ks_session_get_repeats(session)->errors->columns, ==, 10);
  open_page(window, "axes", "still falls");
  open_page(window, "real", "Yes. 0 of 99");
  ks_session_set_active(session, ks_test_get_panel(window, 1));
  open_page(window, "real", "never sees the labels");

  GtkWidget *page = open_page(window, "confusion", NULL);
  KS_TEST_WAIT(ks_test_find(page, "cell-0-0"));
  gsize right = 0;
  for (int i = 0; i < 3; i++) {
    g_autofree char *name = g_strdup_printf("cell-%d-%d", i, i);
    g_signal_emit_by_name(ks_test_find(page, name), "clicked");
    right += ks_highlights_get_selection(ks_session_get_highlights(session))->size;
  }
  g_assert_cmpfloat_with_epsilon(1 - (double)right / 36,
                                 get_plane_error(ks_test_get_panel(window, 1)), 1e-9);
  gtk_widget_activate_action(ks_test_get_panel_view(window, 0), "panel.method", "s", "spca");
  g_assert_null(ks_session_get_repeats(session));
  ks_test_close_window(window);

  window = ks_test_open_window("wine --shuffle-labels --method lda:variant=paper");
  g_action_group_activate_action(G_ACTION_GROUP(window), "scores", NULL);
  open_page(window, "real", "It may be chance");
  ks_test_close_window(window);
}

static void test_animation_dialog(void) {
  KsWindow *window = ks_test_open_window("iris --method pca:dims=3");
  g_action_group_activate_action(G_ACTION_GROUP(window), "export-animation", NULL);
  g_signal_emit_by_name(ks_test_find_anywhere("record"), "clicked");
  KS_TEST_WAIT(!ks_test_find_anywhere("record"));
  g_assert_cmpint(g_mkdir_with_parents(g_get_user_data_dir(), 0700), ==, 0);
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), "tour.gif", NULL), *bytes = NULL;
  ks_test_choose_file(window, path);
  KS_TEST_WAIT(g_file_get_contents(path, &bytes, NULL, NULL));
  g_assert_true(g_str_has_prefix(bytes, "GIF89a"));
  ks_test_close_window(window);
}

/* CIELAB, after Machado, Oliveira and Fernandes's matrix for deuteranopia. */
static void see_without_green(KsColour colour, double lab[3]) {
  static const double loss[3][3] = {
      {.367322, .860646, -.227968}, {.280085, .672501, .047413}, {-.011820, .042940, .968881}};
  static const double to_xyz[3][3] = {
      {.4339, .3762, .1899}, {.2126, .7152, .0722}, {.0177, .1095, .8728}};
  double seen[3] = {0}, xyz[3] = {0};
  for (int k = 0; k < 9; k++) {
    double channel = (colour >> (16 - 8 * (k % 3)) & 0xff) / 255.0;
    seen[k / 3] += loss[k / 3][k % 3] *
                   (channel < 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4));
  }
  for (int k = 0; k < 9; k++)
    xyz[k / 3] += to_xyz[k / 3][k % 3] * CLAMP(seen[k % 3], 0, 1);
  lab[0] = 116 * cbrt(xyz[1]);
  lab[1] = 500 * (cbrt(xyz[0]) - cbrt(xyz[1]));
  lab[2] = 200 * (cbrt(xyz[1]) - cbrt(xyz[2]));
}

static void test_palette_under_deuteranopia(void) {
  for (int dark = 0; dark < 2; dark++)
    for (gsize i = 0; i < KS_CLASS_COLOURS; i++)
      for (gsize k = 0; k < i; k++) {
        double a[3], b[3];
        see_without_green(ks_palette_class(i, dark), a);
        see_without_green(ks_palette_class(k, dark), b);
        g_assert_cmpfloat(hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]), >, 25);
      }
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/past-two-axes/turn-and-steer", test_turn_and_steer);
  g_test_add_func("/past-two-axes/tour-and-best-plane", test_tour_and_best_plane);
  g_test_add_func("/past-two-axes/facets", test_facets);
  g_test_add_func("/past-two-axes/error-colours", test_error_colours_follow_the_plane);
  g_test_add_func("/past-two-axes/pages", test_pages);
  g_test_add_func("/past-two-axes/animation", test_animation_dialog);
  g_test_add_func("/past-two-axes/palette", test_palette_under_deuteranopia);
  return ks_test_window_run();
}
