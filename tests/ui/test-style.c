/* Colouring, thumbnails, class names and the glide, in the real window. */
#include "engine/methods/registry.h"
#include "tests/ui/window.h"
#include "ui/plot/class-names.h"
#include "ui/plot/plot-drawing.h"
#include "ui/plot/thumbnails.h"
#include "ui/widgets/plots/plot-view.h"

#include <math.h>

static KsPlot get_scene(KsWindow *window, guint index) {
  KsPlot plot;
  g_assert_true(ks_plot_view_get_plot(
      ks_test_find(ks_test_get_panel_view(window, index), "KsPlotView"), &plot));
  return plot;
}

static void wait_for_colours(KsWindow *window) {
  ks_test_settle(window);
  KS_TEST_WAIT(!ks_colours_is_busy(ks_session_get_colours(ks_window_get_session(window))));
}

static void colour_by(KsWindow *window, const char *choice) {
  ks_test_choose(ks_test_find(window, "colour"), choice);
  wait_for_colours(window);
}

static gsize count_shown(KsPlot plot) {
  gsize shown = 0;
  for (gsize point = 0; point < plot.positions->count; point++)
    shown += ks_plot_shows(&plot, point);
  return shown;
}

static void assert_errors_match(KsWindow *window, guint index) {
  KsErrors errors = ks_panel_get_scored(ks_test_get_panel(window, index))->errors;
  g_assert_cmpint(get_scene(window, index).colouring->sizes[1], ==,
                  lround(120 * errors.training + 30 * errors.held_out));
}

static void test_colours(void) {
  KsWindow *window = ks_test_open_window("iris --method pca --method lda");
  KsSession *session = ks_window_get_session(window);
  colour_by(window, "Training or held out");
  g_assert_cmpuint(get_scene(window, 0).colouring->sizes[1], ==, 30);
  GtkWidget *legend = ks_test_find(window, "KsLegend");
  g_object_set(ks_test_find_nth(legend, "GtkToggleButton", 1), "active", FALSE, NULL);
  g_assert_cmpuint(count_shown(get_scene(window, 1)), ==, 120);
  g_object_set(ks_test_find(legend, "GtkCheckButton"), "active", FALSE, NULL);
  g_assert_cmpuint(count_shown(get_scene(window, 1)), ==, 80);

  colour_by(window, "Misclassification");
  g_assert_cmpuint(count_shown(get_scene(window, 1)), ==, 100);
  ks_session_add_panel(session, ks_panel_get_spec(ks_test_get_panel(window, 1)));
  ks_panel_set_spec(ks_test_get_panel(window, 1), ks_panel_get_spec(ks_test_get_panel(window, 0)),
                    KS_FIT_FRESH);
  wait_for_colours(window);
  for (guint i = 0; i < 3; i++)
    assert_errors_match(window, i);

  /* A panel and then the window go while their colours are on the way. */
  ks_test_choose(ks_test_find(window, "colour"), "Distortion");
  ks_session_remove_panel(session, ks_test_get_panel(window, 0));
  ks_test_close_window(window);
}

static void test_column(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  KsSession *session = ks_window_get_session(window);
  const KsColumn *column = ks_session_get_prepared(session)->split->dataset->columns->pdata[2];
  colour_by(window, column->name);
  /* Fisher's petals are from 1 to 6.9 cm long. */
  g_assert_cmpfloat_with_epsilon(get_scene(window, 0).colouring->range.minimum, 1, 1e-5);
  g_assert_cmpfloat_with_epsilon(get_scene(window, 0).colouring->range.maximum, 6.9, 1e-5);

  double radius = ks_plot_get_radius((KsPlot[]){get_scene(window, 0)});
  gtk_range_set_value(ks_test_find(window, "point-size"), 1);
  g_assert_cmpfloat(ks_plot_get_radius((KsPlot[]){get_scene(window, 0)}), ==, 2 * radius);

  g_auto(KsDataOptions) options = {.source = g_strdup("diabetes")};
  ks_session_open(session, &options);
  wait_for_colours(window);
  g_assert_true(get_scene(window, 0).colouring == ks_session_get_colouring(session));
  colour_by(window, "Size of error");
  g_assert_cmpfloat(get_scene(window, 0).colouring->range.maximum, ==, (346 - 25) / 2.0);
  ks_test_close_window(window);
}

static void test_thumbnails(void) {
  KsWindow *window = ks_test_open_window("digits --method pca");
  g_object_set(ks_test_find(window, "thumbnails"), "active", TRUE, NULL);
  KsPlot plot = get_scene(window, 0);
  g_assert_true(ks_plot_has_thumbnails(&plot));
  g_autoptr(GArray) whole = ks_thumbnails_choose(&plot);
  plot.viewport.zoom = 3;
  g_autoptr(GArray) zoomed = ks_thumbnails_choose(&plot);
  g_assert_cmpuint(zoomed->len, >, 2 * (gsize)whole->len);
  plot.viewport.x = 0.37;
  g_autoptr(GArray) panned = ks_thumbnails_choose(&plot);
  g_assert_cmpmem(panned->data, panned->len * sizeof(guint32), zoomed->data,
                  zoomed->len * sizeof(guint32));

  KsPoint size = ks_plot_get_thumbnail_size(&plot);
  KsMapping mapping = ks_plot_get_mapping(&plot);
  const guint32 *points = (guint32 *)panned->data;
  for (guint i = 0; i < panned->len; i++) {
    KsPoint a = ks_mapping_apply(mapping, plot.positions->points[points[i]]);
    if (i < 10)
      g_assert_cmpint(ks_plot_pick(&plot, a.x + size.x / 3, a.y), ==, points[i]);
    for (guint j = 0; j < i; j++) {
      KsPoint b = ks_mapping_apply(mapping, plot.positions->points[points[j]]);
      g_assert_true(fabsf(a.x - b.x) > size.x || fabsf(a.y - b.y) > size.y);
    }
  }
  ks_test_close_window(window);
}

static void test_class_names(void) {
  KsWindow *window = ks_test_open_window("digits --method lda");
  g_object_set(ks_test_find(window, "class-names"), "active", TRUE, NULL);
  ks_session_set_hidden(ks_window_get_session(window), 3, TRUE);
  KsPlot plot = get_scene(window, 0);
  g_assert_true(plot.appearance.class_names);
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, 1);
  cairo_t *cr = cairo_create(surface);
  g_autoptr(GArray) names =
      ks_class_names_place(&plot, (cairo_rectangle_t){0, 0, plot.width, plot.height}, cr);
  g_assert_cmpuint(names->len, ==, 9);
  for (guint i = 0; i < names->len; i++) {
    const KsClassName *name = &g_array_index(names, KsClassName, i);
    cairo_rectangle_t a = name->box;
    g_assert_cmpstr(name->text, !=, "3");
    if (g_str_equal(name->text, "0"))
      g_assert_cmpuint(
          plot.colouring->groups[ks_plot_pick(&plot, a.x + a.width / 2, a.y + a.height / 2)], ==,
          0);
    for (guint j = 0; j < i; j++) {
      cairo_rectangle_t b = g_array_index(names, KsClassName, j).box;
      g_assert_true(a.x >= b.x + b.width || b.x >= a.x + a.width || a.y >= b.y + b.height ||
                    b.y >= a.y + a.height);
    }
  }
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  ks_test_close_window(window);
}

static void test_glide(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, NULL);
  KsPanel *panel = ks_test_get_panel(window, 0);
  KsSpec spec;
  g_assert_true(ks_spec_parse("tsne", &spec, NULL));
  gint64 start = g_get_monotonic_time();
  ks_panel_set_spec(panel, &spec, KS_FIT_FRESH);
  KS_TEST_WAIT(ks_panel_get_scored(panel)->embedding->spec.method == spec.method &&
               get_scene(window, 0).positions == ks_panel_get_positions(panel));
  /* A slow machine only makes it longer. */
  g_assert_cmpint(g_get_monotonic_time() - start, >, 700 * G_TIME_SPAN_MILLISECOND);
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/style/colours", test_colours);
  g_test_add_func("/style/column", test_column);
  g_test_add_func("/style/thumbnails", test_thumbnails);
  g_test_add_func("/style/class-names", test_class_names);
  g_test_add_func("/style/glide", test_glide);
  return ks_test_window_run();
}
