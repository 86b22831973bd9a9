/* Drawing a scene, beside Cairo filling each of its markers. */
#include "tests/bench/bench.h"
#include "tests/support/gradients.h"
#include "ui/plot/points.h"
#include "ui/plot/region.h"

#include <math.h>

#define WIDTH 640
#define HEIGHT 480
#define CLASSES 10
#define REPEATS 9
#define LASSO_CORNERS 400

typedef void (*Work)(const KsScene *scene, cairo_t *cr);

/* Ten overlapping clouds on a circle. The caller frees the layout and the colouring. */
static KsScene make_scene(gsize count) {
  g_autoptr(KsDense) coordinates = ks_test_normal(count, 2, 1, 1);
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_CLASS, count, CLASSES);
  g_auto(GStrv) names = g_strsplit("0 1 2 3 4 5 6 7 8 9", " ", -1);
  for (gsize point = 0; point < count; point++) {
    labels->classes[point] = point % CLASSES;
    double angle = 2 * G_PI * (double)(point % CLASSES) / CLASSES;
    ks_dense_row(coordinates, point)[0] += 5 * cos(angle);
    ks_dense_row(coordinates, point)[1] += 5 * sin(angle);
  }
  return (KsScene){WIDTH, HEIGHT,
                   ks_layout_new(coordinates, (const gsize[]){0, 1}, NULL, KS_ALIGN_NONE),
                   ks_colouring_new(labels, "class", names, count), .viewport = KS_VIEWPORT_WHOLE};
}

static void clear_scene(const KsScene *scene) {
  ks_shared_unref((gpointer)scene->layout);
  ks_shared_unref((gpointer)scene->colouring);
}

static void fill_each_marker(const KsScene *scene, cairo_t *cr) {
  KsMapping mapping = ks_scene_get_mapping(scene);
  double radius = ks_scene_get_radius(scene);
  for (gsize point = 0; point < scene->layout->count; point++) {
    KsMarker marker =
        ks_colouring_get_marker(scene->colouring, scene->colouring->groups[point], FALSE);
    KsPoint at = ks_mapping_apply(mapping, scene->layout->points[point]);
    ks_colour_use(marker.colour, KS_APPEARANCE_DEFAULT.opacity, cr);
    ks_marker_draw(marker.shape, FALSE, at.x, at.y, radius, cr);
  }
}

static void pick(const KsScene *scene, cairo_t *cr) {
  KsPoint at = ks_mapping_apply(ks_scene_get_mapping(scene), scene->layout->points[0]);
  gssize picked = ks_scene_pick(scene, at.x, at.y);
  g_assert_cmpint(picked, >=, 0);
}

static void lasso(const KsScene *scene, cairo_t *cr) {
  KsPoint outline[LASSO_CORNERS];
  for (int i = 0; i < LASSO_CORNERS; i++) {
    double angle = 2 * G_PI * i / LASSO_CORNERS, reach = 130 + 40 * sin(5 * angle);
    outline[i] = (KsPoint){(float)(WIDTH / 2.0 + reach * cos(angle)),
                           (float)(HEIGHT / 2.0 + reach * sin(angle))};
  }
  g_autoptr(KsSelection) selection = ks_region_select(scene, outline, LASSO_CORNERS);
  g_assert_nonnull(selection);
}

static double measure(const char *what, Work work, const KsScene *scene, gsize repeats) {
  double seconds[REPEATS];
  for (gsize i = 0; i < repeats; i++) {
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(image);
    g_autoptr(GTimer) timer = g_timer_new();
    work(scene, cr);
    seconds[i] = g_timer_elapsed(timer, NULL);
    cairo_destroy(cr);
    cairo_surface_destroy(image);
  }
  return ks_bench_report(what, seconds, repeats);
}

static void compare(gsize count, const char *how) {
  KsScene scene = make_scene(count);
  g_autofree char *what = g_strdup_printf("%zu points, %s", count, how);
  double ours = measure(what, ks_scene_draw, &scene, REPEATS);
  double theirs = measure("Cairo filling each marker", fill_each_marker, &scene, 3);
  ks_bench_report_at_least("times faster", theirs / ours, 20);
  clear_scene(&scene);
}

int main(void) {
  ks_bench_begin("Drawing, " G_STRINGIFY(WIDTH) " by " G_STRINGIFY(HEIGHT) " on one thread");
  compare(100000, "shaded");
  compare(KS_POINTS_MOST_MARKERS, "as markers");
  KsScene scene = make_scene(1000000);
  measure("a million points, at rest", ks_scene_draw, &scene, REPEATS);
  scene.draft = TRUE;
  measure("a million points, moving", ks_scene_draw, &scene, REPEATS);
  measure("a million points, hovering", pick, &scene, REPEATS);
  measure("a million points, lasso", lasso, &scene, REPEATS);
  clear_scene(&scene);
  return 0;
}
