#include "tests/support/gradients.h"
#include "ui/plot/chart.h"
#include "ui/plot/plot-drawing.h"
#include "ui/plot/plot.h"
#include "ui/plot/sprites.h"

#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)

static const gsize first_axes[2] = {0, 1};

static double separation(KsPoint a, KsPoint b) {
  return hypot((double)a.x - b.x, (double)a.y - b.y);
}

static double true_separation(const KsDense *coordinates, gsize i, gsize j) {
  const double *a = ks_dense_row(coordinates, i), *b = ks_dense_row(coordinates, j);
  return hypot(a[0] - b[0], a[1] - b[1]);
}

/* Mirrors if asked, then turns, enlarges and moves. */
static KsDense *transform(const KsDense *coordinates, double angle, gboolean mirror) {
  KsDense *moved = ks_dense_copy(coordinates);
  for (gsize i = 0; i < moved->rows; i++) {
    double *point = ks_dense_row(moved, i), x = point[0], y = mirror ? -point[1] : point[1];
    point[0] = 3 * (cos(angle) * x - sin(angle) * y) + 100;
    point[1] = 3 * (sin(angle) * x + cos(angle) * y) - 7;
  }
  return moved;
}

static void test_alignment_keeps_distances(void) {
  g_autoptr(KsDense) other = ks_test_normal(40, 2, 1, 1);
  g_autoptr(KsDense) coordinates = ks_test_normal(40, 2, 5, 2);
  g_autoptr(KsPositions) reference = ks_positions_new(other, first_axes, NULL, KS_ALIGN_NONE);
  for (KsAlign align = KS_ALIGN_NONE; align <= KS_ALIGN_ROTATE; align++) {
    g_autoptr(KsPositions) positions = ks_positions_new(coordinates, first_axes, reference, align);
    for (gsize i = 0; i < positions->count; i++)
      for (gsize j = 0; j < i; j++)
        g_assert_cmpfloat_with_epsilon(positions->unit *
                                           separation(positions->points[i], positions->points[j]),
                                       true_separation(coordinates, i, j), 1e-4);
  }
}

static double misalignment(gsize count, double angle, gboolean mirror, KsAlign align) {
  g_autoptr(KsDense) coordinates = ks_test_normal(count, 2, 1, 3);
  g_autoptr(KsDense) moved = transform(coordinates, angle, mirror);
  g_autoptr(KsPositions) reference = ks_positions_new(coordinates, first_axes, NULL, KS_ALIGN_NONE);
  g_autoptr(KsPositions) positions = ks_positions_new(moved, first_axes, reference, align);
  double worst = 0;
  for (gsize i = 0; i < count; i++)
    worst = MAX(worst, separation(positions->points[i], reference->points[i]));
  return worst;
}

static void test_alignment_undoes_turns(void) {
  for (int mirror = 0; mirror < 2; mirror++) {
    for (int step = 0; step < 12; step++)
      g_assert_cmpfloat(misalignment(step ? 50 : 9000, step * G_PI / 6, mirror, KS_ALIGN_ROTATE), <,
                        1e-5);
    g_assert_cmpfloat(misalignment(50, 0, mirror, KS_ALIGN_FLIP), <, 1e-5);
    g_assert_cmpfloat(misalignment(50, G_PI, mirror, KS_ALIGN_FLIP), <, 1e-5);
    g_assert_cmpfloat(misalignment(50, 1, mirror, KS_ALIGN_FLIP), >, 0.1);
    g_assert_cmpfloat(misalignment(50, G_PI, mirror, KS_ALIGN_NONE), >, 0.1);
  }
}

static void test_line_and_dot(void) {
  for (int spread = 0; spread < 2; spread++) {
    g_autoptr(KsDense) coordinates = ks_test_normal(5, 1, spread, 1);
    g_autoptr(KsPositions) first = ks_positions_new(coordinates, first_axes, NULL, KS_ALIGN_NONE);
    g_autoptr(KsPositions) positions =
        ks_positions_new(coordinates, first_axes, first, KS_ALIGN_ROTATE);
    g_assert_cmpfloat(positions->half_width, ==, spread);
    for (gsize i = 0; i < positions->count; i++)
      g_assert_cmpfloat(separation(positions->points[i], (KsPoint){first->points[i].x, 0}), <,
                        1e-6);
  }
}

/* Four points far apart, of classes 0, 1, 0, 1. The last two are held out. */
typedef struct {
  KsDense *coordinates;
  KsPositions *positions;
  KsColouring *colouring;
  KsPlot plot;
} Fixture;

static void set_up(Fixture *f, gconstpointer unused) {
  static const double values[] = {0, 0, 10, 1, 3, 4, 7, 3};
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_CLASS, 4, 2);
  g_auto(GStrv) names = g_strsplit("a b", " ", -1);
  f->coordinates = ks_dense_new(4, 2);
  for (gsize k = 0; k < G_N_ELEMENTS(values); k++)
    f->coordinates->values[k] = values[k];
  labels->classes[1] = labels->classes[3] = 1;
  f->positions = ks_positions_new(f->coordinates, first_axes, NULL, KS_ALIGN_NONE);
  f->colouring = ks_colouring_new(labels, "label", names, 2);
  f->plot = (KsPlot){400, 300, f->positions, f->colouring, .viewport = KS_VIEWPORT_WHOLE};
}

static void tear_down(Fixture *f, gconstpointer unused) {
  ks_shared_unref(f->coordinates);
  ks_shared_unref(f->positions);
  ks_shared_unref(f->colouring);
}

static KsPoint locate(const KsPlot *plot, gsize point) {
  return ks_mapping_apply(ks_plot_get_mapping(plot), plot->positions->points[point]);
}

static void test_equal_scale(Fixture *f, gconstpointer unused) {
  KsPlot *plot = &f->plot;
  for (int height = 100; height <= 900; height += 400) {
    plot->height = height;
    double scale = ks_plot_get_mapping(plot).scale / f->positions->unit;
    for (gsize i = 0; i < 4; i++) {
      KsPoint at = locate(plot, i);
      g_assert_true(at.x > 0 && at.x < plot->width && at.y > 0 && at.y < plot->height);
      for (gsize j = 0; j < i; j++)
        g_assert_cmpfloat_with_epsilon(separation(at, locate(plot, j)),
                                       scale * true_separation(f->coordinates, i, j), 1e-3);
    }
    g_assert_cmpfloat(locate(plot, 2).y, <, locate(plot, 0).y);
  }
}

static void test_pick(Fixture *f, gconstpointer unused) {
  for (gssize point = 0; point < 4; point++) {
    KsPoint at = locate(&f->plot, point);
    f->plot.hidden = NULL;
    g_assert_cmpint(ks_plot_pick(&f->plot, at.x + 3, at.y - 3), ==, point);
    g_assert_cmpint(ks_plot_pick(&f->plot, at.x, at.y + 30), ==, -1);
    static const guint8 hidden[] = {FALSE, TRUE, FALSE};
    f->plot.hidden = hidden;
    g_assert_cmpint(ks_plot_pick(&f->plot, at.x, at.y), ==, point % 2 ? -1 : point);
  }
}

static void test_zoom(Fixture *f, gconstpointer unused) {
  KsPlot *plot = &f->plot;
  for (gsize point = 0; point < 4; point++) {
    KsPoint before = locate(plot, point);
    double scale = ks_plot_get_mapping(plot).scale;
    plot->viewport = ks_plot_zoom(plot, 2, before.x, before.y);
    g_assert_cmpfloat(separation(locate(plot, point), before), <, 1e-2);
    g_assert_cmpfloat_with_epsilon(ks_plot_get_mapping(plot).scale, 2 * scale, 1e-6);
  }
  KsViewport whole = ks_plot_zoom(plot, 0.01, 5, 5);
  g_assert_true(whole.zoom == 1 && whole.x == 0 && whole.y == 0);
}

static cairo_t *new_canvas(int width, int height) {
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create(surface);
  cairo_surface_destroy(surface);
  return cr;
}

static guint32 read_pixel(cairo_t *cr, double x, double y) {
  cairo_surface_t *surface = cairo_get_target(cr);
  cairo_surface_flush(surface);
  const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(surface);
  return pixels[(gsize)y * cairo_image_surface_get_width(surface) + (gsize)x];
}

static gboolean look_alike(cairo_t *a, cairo_t *b, int width, int height) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      if (read_pixel(a, x, y) != read_pixel(b, x, y))
        return FALSE;
  return TRUE;
}

static cairo_t *draw_with_name(KsPlot plot, int height, const char *name) {
  const char *names[] = {"Across", name, NULL};
  cairo_t *cr = new_canvas(400, height);
  plot.height = height;
  plot.axis_names = (GStrv)names;
  ks_plot_draw(&plot, cr);
  return cr;
}

static void test_short_axis_keeps_the_percentage(Fixture *f, gconstpointer unused) {
  for (int height = 110; height <= 300; height += 190) {
    g_autoptr(cairo_t) whole = draw_with_name(f->plot, height, "PC 2 · 14% of variance");
    g_autoptr(cairo_t) brief = draw_with_name(f->plot, height, "PC 2 · 14%");
    g_assert_cmpint(look_alike(whole, brief, 400, height), ==, height == 110);
  }
}

static cairo_t *draw_with_title(const char *title) {
  KsAxis across = {.title = "Step"}, up = {.title = title};
  g_autoptr(KsChart) chart = ks_chart_new(across, up);
  cairo_t *cr = new_canvas(300, 130);
  ks_chart_draw(chart, 300, 130, FALSE, cr);
  return cr;
}

static void test_long_chart_title_is_whole(void) {
  g_autoptr(cairo_t) one = draw_with_title("Share of the trials above 1");
  g_autoptr(cairo_t) other = draw_with_title("Share of the trials above 2");
  g_assert_false(look_alike(one, other, 300, 130));
}

static void test_drawing(Fixture *f, gconstpointer unused) {
  for (guint trial = 0; trial < 4; trial++) {
    int scale = trial & 1 ? 2 : 1;
    guint8 hidden[] = {FALSE, trial >= 2, FALSE};
    KsPlot plot = f->plot;
    plot.hidden = hidden;
    g_autoptr(cairo_t) cr = new_canvas(400 * scale, 300 * scale);
    cairo_scale(cr, scale, scale);
    ks_plot_draw(&plot, cr);
    for (gsize point = 0; point < 4; point++) {
      KsPoint at = locate(&plot, point);
      double x = (double)at.x * scale, y = (double)at.y * scale;
      guint32 strongest = 0;
      for (int below = 0; below < 7 * scale; below++)
        strongest = MAX(strongest, read_pixel(cr, x, y + below) >> 24);
      gboolean shown = !hidden[point % 2], filled = shown && point < 2;
      g_assert_true(shown ? strongest > 180 : strongest == 0);
      g_assert_cmpint(read_pixel(cr, x, y) != 0, ==, filled);
    }
  }
}

static void assert_sprite_matches(KsMarker marker, gboolean hollow, double radius, KsPoint at) {
  enum { SIDE = 40 };
  g_autoptr(cairo_t) expected = new_canvas(SIDE, SIDE);
  g_autoptr(cairo_t) actual = new_canvas(SIDE, SIDE);
  double opacity = hollow ? 1 : 0.8;
  ks_colour_use(marker.colour, opacity, expected);
  ks_marker_draw(marker.shape, hollow, at.x, at.y, radius, expected);
  KsSprites *sprites = ks_sprites_new(SIDE, SIDE, radius);
  ks_sprites_add(sprites, marker, hollow, opacity, at.x, at.y);
  ks_sprites_add(sprites, marker, hollow, opacity, -1e9F, NAN);
  ks_sprites_finish(sprites, 1, actual);
  guint32 ink = 0;
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++) {
      guint32 a = read_pixel(actual, x, y), b = read_pixel(expected, x, y);
      ink |= a;
      for (int shift = 0; shift < 32; shift += 8)
        g_assert_cmpint(ABS((int)(a >> shift & 255) - (int)(b >> shift & 255)), <=, 8);
    }
  g_assert_cmpuint(ink, !=, 0);
}

static void test_sprites(void) {
  /* Sprites are exact at odd quarters of a pixel. The last two places are cut by corners. */
  static const KsPoint places[] = {
      {20.25F, 19.75F}, {19.75F, 20.25F}, {0.25F, 0.75F}, {39.75F, 39.25F}};
  for (guint shape = 0; shape < KS_SHAPE_COUNT; shape++)
    for (guint trial = 0; trial < 4 * G_N_ELEMENTS(places); trial++)
      assert_sprite_matches((KsMarker){0xe07020, shape}, (trial & 1) != 0, trial & 2 ? 10 : 2.5,
                            places[trial / 4]);
}

static void test_markers_stay_within_reach(void) {
  for (guint trial = 0; trial < 2 * KS_SHAPE_COUNT; trial++) {
    g_autoptr(cairo_t) cr = new_canvas(400, 400);
    ks_marker_draw(trial / 2, (trial & 1) != 0, 200, 200, 100, cr);
    for (int y = 0; y < 400; y++)
      for (int x = 0; x < 400; x++)
        if (hypot(x + 0.5 - 200, y + 0.5 - 200) > 100 * KS_MARKER_REACH + 1)
          g_assert_cmpuint(read_pixel(cr, x, y), ==, 0);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/plot/alignment-keeps-distances", test_alignment_keeps_distances);
  g_test_add_func("/plot/alignment-undoes-turns", test_alignment_undoes_turns);
  g_test_add_func("/plot/line-and-dot", test_line_and_dot);
  g_test_add("/plot/equal-scale", Fixture, NULL, set_up, test_equal_scale, tear_down);
  g_test_add("/plot/pick", Fixture, NULL, set_up, test_pick, tear_down);
  g_test_add("/plot/zoom", Fixture, NULL, set_up, test_zoom, tear_down);
  g_test_add("/plot/hidden-and-held-out", Fixture, NULL, set_up, test_drawing, tear_down);
  g_test_add("/plot/short-axis", Fixture, NULL, set_up, test_short_axis_keeps_the_percentage,
             tear_down);
  g_test_add_func("/plot/long-chart-title", test_long_chart_title_is_whole);
  g_test_add_func("/plot/sprites", test_sprites);
  g_test_add_func("/plot/marker-reach", test_markers_stay_within_reach);
  return g_test_run();
}
