/* Drawing, picking and selecting among very many points. */
#include "tests/support/gradients.h"
#include "ui/plot/plot-copy.h"
#include "ui/plot/plot-drawing.h"
#include "ui/plot/points.h"
#include "ui/plot/region.h"

#include <cairo-svg.h>
#include <math.h>
#include <string.h>

#define SIDE 240

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

/* One normal cloud of two classes, in runs of `run` rows. Points 0 and 1 are far outliers. */
static KsPlot *new_scene(gsize count, gsize run) {
  g_autoptr(KsDense) coordinates = ks_test_normal(count, 2, 1, 1);
  memcpy(coordinates->values, (const double[]){-7, -7, 7, 7}, 4 * sizeof(double));
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_CLASS, count, 2);
  for (gsize point = 0; point < count; point++)
    labels->classes[point] = point / run % 2;
  g_auto(GStrv) names = g_strsplit("a b", " ", -1);
  g_autoptr(KsPositions) positions =
      ks_positions_new(coordinates, (const gsize[]){0, 1}, NULL, KS_ALIGN_NONE);
  g_autoptr(KsColouring) colouring = ks_colouring_new(labels, "label", names, count);
  return ks_plot_copy(&(KsPlot){SIDE, SIDE, positions, colouring, .viewport = KS_VIEWPORT_WHOLE});
}

static void draw_on(const KsPlot *plot, cairo_surface_t *surface) {
  cairo_t *cr = cairo_create(surface);
  ks_plot_draw(plot, cr);
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy(cr);
  cairo_surface_flush(surface);
}

static cairo_surface_t *draw(const KsPlot *plot) {
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIDE, SIDE);
  draw_on(plot, image);
  return image;
}

/* A channel's mean within `reach` pixels of a place in the layout, premultiplied. */
static double read_channel(cairo_surface_t *image, const KsPlot *plot, KsPoint place, int reach,
                           int shift) {
  const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(image);
  KsPoint at = ks_mapping_apply(ks_plot_get_mapping(plot), place);
  double sum = 0;
  for (int y = (int)at.y - reach; y <= (int)at.y + reach; y++)
    for (int x = (int)at.x - reach; x <= (int)at.x + reach; x++)
      sum += pixels[y * SIDE + x] >> shift & 0xff;
  return sum / pow(2 * reach + 1, 2);
}

/* Markers would be solid all the way out to three deviations. */
static void test_structure(void) {
  g_autoptr(KsPlot) plot = new_scene(300000, 300000);
  g_autoptr(cairo_surface_t) image = draw(plot);
  double last = 0;
  for (int step = 1; step <= 7; step++) {
    KsPoint place = {(float)step / 14, 0};
    double green_on_white =
        255 - read_channel(image, plot, place, 2, 24) + read_channel(image, plot, place, 2, 8);
    g_assert_cmpfloat(green_on_white, >, last + 5);
    last = green_on_white;
  }
  for (gsize outlier = 0; outlier < 2; outlier++)
    g_assert_cmpfloat(read_channel(image, plot, plot->positions->points[outlier], 0, 24), >, 100);
  g_assert_cmpfloat(read_channel(image, plot, (KsPoint){0.9F, -0.9F}, 3, 24), ==, 0);
}

/* Whether classes come one after the other or take turns, in a draft too. */
static void test_fairness(void) {
  const gsize count = 400000, runs[] = {count / 2, 1};
  for (gsize trial = 0; trial < 4; trial++) {
    g_autoptr(KsPlot) plot = new_scene(count, runs[trial % 2]);
    plot->draft = trial >= 2;
    g_assert_cmpuint(ks_points_get_draft_step(plot), ==, 2);
    g_autoptr(cairo_surface_t) image = draw(plot);
    KsColour mean = ks_colour_mix(ks_palette_class(0, FALSE), ks_palette_class(1, FALSE), 0.5);
    KsPoint place = {0.33F, 0};
    double alpha = read_channel(image, plot, place, 5, 24) / 255;
    for (int shift = 0; shift < 24; shift += 8)
      g_assert_cmpfloat_with_epsilon(read_channel(image, plot, place, 5, shift) / alpha,
                                     mean >> shift & 0xff, 12);
  }
}

static void test_hidden_and_dimmed(void) {
  const gsize count = 120000;
  g_autoptr(KsPlot) whole = new_scene(count, 1);
  KsPlot plot = *whole;
  plot.hidden = (const guint8[]){FALSE, TRUE, FALSE};
  g_autoptr(cairo_surface_t) blue = draw(&plot);
  g_assert_cmpfloat(read_channel(blue, &plot, (KsPoint){0, 0}, 5, 16), <, 20);
  g_assert_cmpfloat(read_channel(blue, &plot, plot.positions->points[1], 2, 24), ==, 0);

  guint8 *flags = g_new(guint8, count);
  for (gsize point = 0; point < count; point++)
    flags[point] = plot.positions->points[point].x > 0;
  g_autoptr(KsSelection) right = ks_selection_new_take(flags, count);
  plot.hidden = NULL;
  plot.selection = right;
  g_autoptr(cairo_surface_t) image = draw(&plot);
  g_assert_cmpfloat(read_channel(image, &plot, (KsPoint){0.07F, 0}, 2, 24), >, 250);
  g_assert_cmpfloat_with_epsilon(read_channel(image, &plot, (KsPoint){-0.07F, 0}, 2, 24),
                                 255 * KS_PLOT_DIMMING, 3);
}

static cairo_status_t append(void *text, const unsigned char *data, unsigned int length) {
  g_string_append_len(text, (const char *)data, length);
  return CAIRO_STATUS_SUCCESS;
}

static void test_vector_output(void) {
  g_autoptr(KsPlot) plot = new_scene(KS_POINTS_MOST_MARKERS + 1, 1);
  for (int zoomed = 0; zoomed < 2; zoomed++) {
    g_autoptr(GString) text = g_string_new(NULL);
    plot->viewport.zoom = zoomed ? 40 : 1;
    g_autoptr(cairo_surface_t) svg = cairo_svg_surface_create_for_stream(append, text, SIDE, SIDE);
    draw_on(plot, svg);
    cairo_surface_finish(svg);
    g_assert_cmpint(strstr(text->str, "<image") == NULL, ==, zoomed);
    g_assert_cmpuint(text->len, <, 1000000);
  }
}

static KsPoint locate(const KsPlot *plot, gsize point) {
  return ks_mapping_apply(ks_plot_get_mapping(plot), plot->positions->points[point]);
}

static void test_pick(void) {
  g_autoptr(KsPlot) plot = new_scene(3001, 1);
  for (gsize point = 0; point < 3001; point += 50) {
    double x = locate(plot, point).x + 0.3, y = locate(plot, point).y - 0.2, nearest = INFINITY;
    for (gsize other = 0; other < 3001; other++)
      nearest = MIN(nearest, hypot(locate(plot, other).x - x, locate(plot, other).y - y));
    KsPoint picked = locate(plot, ks_plot_pick(plot, x, y));
    g_assert_cmpfloat_with_epsilon(hypot(picked.x - x, picked.y - y), nearest, 1e-3);
  }
}

/* A five-pointed star, which crosses itself, against the angle that it turns about each point. */
static void test_lasso(void) {
  g_autoptr(KsPlot) plot = new_scene(100000, 1);
  KsPoint star[5];
  for (int i = 0; i < 5; i++)
    star[i] =
        (KsPoint){(float)(130 + 35 * cos(0.8 * G_PI * i)), (float)(110 + 35 * sin(0.8 * G_PI * i))};
  g_autoptr(KsSelection) selection = ks_region_select(plot, star, 5);
  for (gsize point = 0; point < selection->count; point++) {
    KsPoint at = locate(plot, point);
    double turned = 0, sharpest = 0;
    for (int i = 0; i < 5; i++) {
      KsPoint a = star[i], b = star[(i + 1) % 5];
      double angle = remainder(
          atan2((double)b.y - at.y, b.x - at.x) - atan2((double)a.y - at.y, a.x - at.x), 2 * G_PI);
      turned += angle;
      sharpest = MAX(sharpest, fabs(angle));
    }
    if (sharpest < G_PI - 1e-5) /* Not on an edge. */
      g_assert_cmpint(selection->flags[point], ==, fabs(turned) > 1);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/crowds/structure", test_structure);
  g_test_add_func("/crowds/fairness", test_fairness);
  g_test_add_func("/crowds/hidden-and-dimmed", test_hidden_and_dimmed);
  g_test_add_func("/crowds/vector-output", test_vector_output);
  g_test_add_func("/crowds/pick", test_pick);
  g_test_add_func("/crowds/lasso", test_lasso);
  return g_test_run();
}
