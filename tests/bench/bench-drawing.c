/* Drawing a plot, beside Cairo filling each of its markers. */
#include "engine/scores/plane-motion.h"
#include "tests/bench/bench.h"
#include "tests/support/gradients.h"
#include "ui/plot/plot-drawing.h"
#include "ui/plot/points.h"
#include "ui/plot/region.h"

#include <math.h>

#define WIDTH 640
#define HEIGHT 480
#define CLASSES 10
#define REPEATS 9
#define LASSO_CORNERS 400

typedef void (*Work)(const KsPlot *plot, cairo_t *cr);

/* Ten overlapping clouds on a circle. The caller frees the layout and the colouring. */
static KsPlot make_scene(gsize count) {
  g_autoptr(KsDense) coordinates = ks_test_normal(count, 2, 1, 1);
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_CLASS, count, CLASSES);
  g_auto(GStrv) names = g_strsplit("0 1 2 3 4 5 6 7 8 9", " ", -1);
  for (gsize point = 0; point < count; point++) {
    labels->classes[point] = point % CLASSES;
    double angle = 2 * G_PI * (double)(point % CLASSES) / CLASSES;
    ks_dense_row(coordinates, point)[0] += 5 * cos(angle);
    ks_dense_row(coordinates, point)[1] += 5 * sin(angle);
  }
  return (KsPlot){WIDTH, HEIGHT,
                  ks_positions_new(coordinates, (const gsize[]){0, 1}, NULL, KS_ALIGN_NONE),
                  ks_colouring_new(labels, "class", names, count), .viewport = KS_VIEWPORT_WHOLE};
}

static void clear_scene(const KsPlot *plot) {
  ks_shared_unref((gpointer)plot->positions);
  ks_shared_unref((gpointer)plot->colouring);
}

static void fill_each_marker(const KsPlot *plot, cairo_t *cr) {
  KsMapping mapping = ks_plot_get_mapping(plot);
  double radius = ks_plot_get_radius(plot);
  for (gsize point = 0; point < plot->positions->count; point++) {
    KsMarker marker =
        ks_colouring_get_marker(plot->colouring, plot->colouring->groups[point], FALSE);
    KsPoint at = ks_mapping_apply(mapping, plot->positions->points[point]);
    ks_colour_use(marker.colour, KS_APPEARANCE_DEFAULT.opacity, cr);
    ks_marker_draw(marker.shape, FALSE, at.x, at.y, radius, cr);
  }
}

static void pick(const KsPlot *plot, cairo_t *cr) {
  KsPoint at = ks_mapping_apply(ks_plot_get_mapping(plot), plot->positions->points[0]);
  gssize picked = ks_plot_pick(plot, at.x, at.y);
  g_assert_cmpint(picked, >=, 0);
}

static void lasso(const KsPlot *plot, cairo_t *cr) {
  KsPoint outline[LASSO_CORNERS];
  for (int i = 0; i < LASSO_CORNERS; i++) {
    double angle = 2 * G_PI * i / LASSO_CORNERS, reach = 130 + 40 * sin(5 * angle);
    outline[i] = (KsPoint){(float)(WIDTH / 2.0 + reach * cos(angle)),
                           (float)(HEIGHT / 2.0 + reach * sin(angle))};
  }
  g_autoptr(KsSelection) selection = ks_region_select(plot, outline, LASSO_CORNERS);
  g_assert_nonnull(selection);
}

static double measure(const char *what, Work work, const KsPlot *plot, gsize repeats) {
  double seconds[REPEATS];
  for (gsize i = 0; i < repeats; i++) {
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(image);
    g_autoptr(GTimer) timer = g_timer_new();
    work(plot, cr);
    seconds[i] = g_timer_elapsed(timer, NULL);
    cairo_destroy(cr);
    cairo_surface_destroy(image);
  }
  return ks_bench_report(what, seconds, repeats);
}

static void compare(gsize count, const char *how) {
  KsPlot plot = make_scene(count);
  g_autofree char *what = g_strdup_printf("%zu points, %s", count, how);
  double ours = measure(what, ks_plot_draw, &plot, REPEATS);
  double theirs = measure("Cairo filling each marker", fill_each_marker, &plot, 3);
  ks_bench_report_at_least("times faster", theirs / ours, 20);
  clear_scene(&plot);
}

/* Each frame finds its plane, projects ten axes, and draws the plot with its compass. */
static void tour(gsize count, double wanted) {
  const int frames = 120;
  KsPlot plot = make_scene(count), moving = plot;
  g_auto(GStrv) names = g_strsplit("0 1 2 3 4 5 6 7 8 9", " ", -1);
  g_autoptr(KsDense) coordinates = ks_test_normal(count, CLASSES, 1, 1);
  g_autoptr(KsCompass) compass =
      ks_compass_new(NULL, &(KsEmbedding){.coordinates = coordinates, .axis_names = names});
  KsPlane start = ks_plane_mix(&ks_first_plane, CLASSES);
  moving.compass = compass;
  moving.axis_names = names;
  moving.draft = TRUE;
  g_autoptr(GTimer) timer = g_timer_new();
  for (int frame = 0; frame < frames; frame++) {
    KsPlane plane = ks_tour_get_plane(&start, (double)frame / frames);
    g_autoptr(KsPositions) positions =
        ks_positions_new_on_plane(coordinates, &plane, KS_ORIENTATION_UPRIGHT);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(image);
    moving.positions = positions;
    ks_plot_draw(&moving, cr);
    cairo_destroy(cr);
    cairo_surface_destroy(image);
  }
  g_autofree char *what = g_strdup_printf("%zu points on tour, frames a second", count);
  ks_bench_report_at_least(what, frames / g_timer_elapsed(timer, NULL), wanted);
  clear_scene(&plot);
}

int main(void) {
  ks_bench_begin("Drawing, " G_STRINGIFY(WIDTH) " by " G_STRINGIFY(HEIGHT) " on one thread");
  compare(100000, "shaded");
  compare(KS_POINTS_MOST_MARKERS, "as markers");
  tour(10000, 60);
  tour(70000, 30);
  KsPlot plot = make_scene(1000000);
  measure("a million points, at rest", ks_plot_draw, &plot, REPEATS);
  plot.draft = TRUE;
  measure("a million points, moving", ks_plot_draw, &plot, REPEATS);
  measure("a million points, hovering", pick, &plot, REPEATS);
  measure("a million points, lasso", lasso, &plot, REPEATS);
  clear_scene(&plot);
  return 0;
}
