/* Colourings and their drawing, without a window. */
#include "datasets/loading/load.h"
#include "engine/core/random.h"
#include "engine/scores/distortion.h"
#include "tests/sanitize/slow-unwinder.h"
#include "ui/plot/colour-by.h"
#include "ui/plot/key.h"
#include "ui/plot/plot-drawing.h"
#include "ui/plot/thumbnails.h"

#include <cairo-svg.h>
#include <glib/gstdio.h>
#include <math.h>

#define SIDE 300

static KsColouring *colour_in_runs(gsize count, gsize classes) {
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_CLASS, count, classes);
  for (gsize i = 0; i < count; i++)
    labels->classes[i] = (gint32)(i * classes / count);
  return ks_colouring_new(labels, NULL, NULL, count);
}

/* Two classes, one after the other, with a point of each on every place of a 20 × 20 grid. */
static KsPositions *lay_out_pairs(void) {
  g_autoptr(KsDense) coordinates = ks_dense_new(800, 2);
  for (int i = 0; i < 800; i++) {
    ks_dense_row(coordinates, i)[0] = i % 20;
    ks_dense_row(coordinates, i)[1] = floor(i % 400 / 20.0);
  }
  return ks_positions_new(coordinates, (gsize[]){0, 1}, NULL, KS_ALIGN_NONE);
}

/* How many of the places show the first class's colour. */
static int count_first_on_top(const KsPlot *plot) {
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, SIDE, SIDE);
  cairo_t *cr = cairo_create(surface);
  ks_plot_draw(plot, cr);
  cairo_destroy(cr);
  const guint32 *pixels = (guint32 *)cairo_image_surface_get_data(surface);
  int count = 0;
  for (gsize i = 0; i < 400; i++) {
    KsPoint at = ks_mapping_apply(ks_plot_get_mapping(plot), plot->positions->points[i]);
    count += (pixels[(int)at.y * SIDE + (int)at.x] & 0xffffff) == ks_palette_class(0, FALSE);
  }
  cairo_surface_destroy(surface);
  return count;
}

static void test_draw_order(void) {
  g_autoptr(KsColouring) colouring = colour_in_runs(800, 2);
  g_autoptr(KsPositions) positions = lay_out_pairs();
  KsPlot plot = {SIDE,
                 SIDE,
                 positions,
                 colouring,
                 .viewport = KS_VIEWPORT_WHOLE,
                 .draft = TRUE, /* Or the counts of the pairs would cover them. */
                 .appearance = {.point_size = 1.5, .opacity = 1}};
  /* Three standard deviations of 400 fair tosses. */
  g_assert_cmpint(abs(count_first_on_top(&plot) - 200), <=, 30);

  guint8 *flags = g_new0(guint8, 800);
  for (int i = 0; i < 400; i++)
    flags[i] = 1;
  g_autoptr(KsSelection) selection = ks_selection_new_take(flags, 800);
  plot.selection = selection;
  g_assert_cmpint(count_first_on_top(&plot), ==, 400);
}

static void test_forty_classes(void) {
  g_autoptr(KsColouring) colouring = colour_in_runs(400, 40);
  for (int dark = 0; dark <= 1; dark++)
    for (gsize i = 0; i < 40; i++)
      for (gsize j = 0; j < i; j++) {
        KsMarker a = ks_colouring_get_marker(colouring, i, dark);
        KsMarker b = ks_colouring_get_marker(colouring, j, dark);
        g_assert_true(a.colour != b.colour || a.shape != b.shape);
      }
}

/* Of 300 rows, 100 have a town each, 190 share the last one, and 10 have none. */
static void test_many_values(void) {
  g_autoptr(GString) table = g_string_new("x,y,town,class\n");
  for (int i = 0; i < 300; i++) {
    g_autofree char *town = i < 290 ? g_strdup_printf("t%d", MIN(i, 100)) : g_strdup("");
    g_string_append_printf(table, "%g,%g,%s,%c\n", sin(i), cos(i), town, 'a' + i % 2);
  }
  g_auto(KsDataOptions) options = {0};
  g_close(g_file_open_tmp("towns-XXXXXX.csv", &options.source, NULL), NULL);
  g_assert_true(g_file_set_contents(options.source, table->str, -1, NULL));
  g_autoptr(KsDataset) dataset = ks_dataset_load(&options, NULL, NULL);
  g_unlink(options.source);
  g_autoptr(KsPrepared) prepared = ks_prepare(dataset, &options, NULL, NULL);
  g_autoptr(KsColouring) colouring = ks_colouring_new_for_appearance(
      NULL, (KsAppearance){KS_COLOUR_BY_COLUMN, .column = 2}, prepared, NULL);
  g_assert_cmpuint(colouring->group_count, ==, 41);
  g_assert_cmpstr(ks_colouring_get_entry(colouring, 39), ==, "t100");
  g_assert_cmpuint(colouring->sizes[39], ==, 190);
  g_assert_cmpstr(ks_colouring_get_entry(colouring, 40), ==, "Other or missing");
  g_assert_cmpuint(colouring->sizes[40], ==, 100 - 39 + 10);
}

/* Random rows in three dimensions, plotted by their first `axes`. */
static KsEmbedding *project(gsize training, gsize held_out, gsize axes) {
  KsRandom random = ks_random_new(1, "rows", 0);
  g_autoptr(KsMatrix) train = ks_matrix_new(training, 3);
  g_autoptr(KsMatrix) test = ks_matrix_new(held_out, 3);
  KsEmbedding *embedding = ks_embedding_new();
  embedding->coordinates = ks_dense_new(training + held_out, axes);
  for (gsize i = 0; i < 3 * (training + held_out); i++) {
    float value = (float)ks_random_uniform(&random);
    *(i < 3 * training ? &train->values[i] : &test->values[i - 3 * training]) = value;
    if (i % 3 < axes)
      ks_dense_row(embedding->coordinates, i / 3)[i % 3] = value;
  }
  embedding->problem = ks_problem_new(train, test, NULL, 0);
  return embedding;
}

/* How many training rows are closer to `point` than `other` is, in the first `axes` features. */
static int rank(const KsProblem *problem, gsize point, gsize other, gsize axes) {
  KsRow from = {axes, ks_problem_row(problem, point).values, NULL};
  double limit =
      ks_row_squared_distance(from, (KsRow){axes, ks_problem_row(problem, other).values, NULL});
  int closer = 0;
  for (gsize row = 0; row < problem->train->rows; row++)
    closer +=
        row != point && ks_row_squared_distance(
                            from, (KsRow){axes, ks_problem_row(problem, row).values, NULL}) < limit;
  return closer;
}

static void test_distortion(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsEmbedding) flat = project(150, 20, 2);
  double shares[2200], sum = 0;
  g_assert_true(ks_score_point_distortions(context, flat, shares));
  for (gsize point = 0; point < 170; point++) {
    int strangers = 0;
    for (gsize other = 0; other < 150; other++)
      strangers += other != point && rank(flat->problem, point, other, 2) < 10 &&
                   rank(flat->problem, point, other, 3) >= 30;
    g_assert_cmpfloat(shares[point], ==, strangers / 10.0);
    sum += shares[point];
  }
  g_assert_cmpfloat(sum, >, 17);

  /* A faithful plot has none, also when neighbours are sampled. */
  g_autoptr(KsEmbedding) whole = project(2100, 100, 3);
  g_assert_true(ks_score_point_distortions(context, whole, shares));
  for (gsize point = 0; point < 2200; point++)
    g_assert_cmpfloat(shares[point], ==, 0);
}

static cairo_status_t append(void *text, const unsigned char *bytes, unsigned length) {
  g_string_append_len(text, (const char *)bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

static void test_vector_thumbnails(void) {
  g_auto(KsDataOptions) options = {.source = g_strdup("digits")};
  g_autoptr(KsDataset) dataset = ks_dataset_load(&options, NULL, NULL);
  g_autoptr(KsPrepared) prepared = ks_prepare(dataset, &options, NULL, NULL);
  g_autoptr(KsColouring) colouring = ks_colouring_new_for_label(prepared);
  g_autoptr(KsEmbedding) embedding = project(colouring->count, 0, 2);
  g_autoptr(KsPositions) positions =
      ks_positions_new(embedding->coordinates, (gsize[]){0, 1}, NULL, KS_ALIGN_NONE);
  KsPlot plot = {SIDE,
                 SIDE,
                 positions,
                 colouring,
                 .viewport = KS_VIEWPORT_WHOLE,
                 .appearance = {.thumbnails = TRUE},
                 .prepared = prepared};
  g_autoptr(GString) svg = g_string_new(NULL);
  cairo_surface_t *surface = cairo_svg_surface_create_for_stream(append, svg, SIDE, SIDE);
  cairo_t *cr = cairo_create(surface);
  ks_plot_draw(&plot, cr);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  g_autoptr(GArray) chosen = ks_thumbnails_choose(&plot);
  g_assert_cmpuint(chosen->len, >, 50);
  g_assert_cmpuint(g_string_replace(svg, "<image ", "", 0), ==, chosen->len);
}

/* Whether a colour bar over `range` has anything written below its middle. */
static gboolean has_middle_tick(KsRange range) {
  const int width = 160, top = 14;
  cairo_surface_t *surface =
      cairo_image_surface_create(CAIRO_FORMAT_A8, width, KS_COLOUR_BAR_HEIGHT);
  cairo_t *cr = cairo_create(surface);
  ks_key_draw_colour_bar(&(KsColouring){.range = range}, width, FALSE, cr);
  cairo_destroy(cr);
  const guint8 *pixels = cairo_image_surface_get_data(surface);
  gboolean inked = FALSE;
  for (int y = top; y < KS_COLOUR_BAR_HEIGHT; y++)
    for (int x = width / 2 - 4; x < width / 2 + 4; x++)
      inked |= pixels[y * cairo_image_surface_get_stride(surface) + x] > 0;
  cairo_surface_destroy(surface);
  return inked;
}

static void test_ticks_keep_apart(void) {
  g_assert_true(has_middle_tick((KsRange){25, 346}));
  g_assert_true(has_middle_tick((KsRange){12345, 87654}));
  g_assert_false(has_middle_tick((KsRange){-8.519e12, -1.235e12}));
}

static double measure_key(const char *name) {
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_CLASS, 1, 1);
  labels->classes[0] = 0;
  g_autoptr(KsColouring) colouring =
      ks_colouring_new(labels, NULL, (char *[]){(char *)name, NULL}, 1);
  cairo_surface_t *surface = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
  cairo_t *cr = cairo_create(surface);
  double width = ks_key_draw(colouring, NULL, NULL, SIDE, cr);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  return width;
}

static void test_long_names(void) {
  g_assert_cmpfloat(measure_key("CD4-positive alpha-beta T cell, effector memory"), >,
                    measure_key("CD4-positive alpha-beta T cell, naive") + 20);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/colouring/draw-order", test_draw_order);
  g_test_add_func("/colouring/forty-classes", test_forty_classes);
  g_test_add_func("/colouring/many-values", test_many_values);
  g_test_add_func("/colouring/distortion", test_distortion);
  g_test_add_func("/colouring/vector-thumbnails", test_vector_thumbnails);
  g_test_add_func("/colouring/ticks-keep-apart", test_ticks_keep_apart);
  g_test_add_func("/colouring/long-names", test_long_names);
  return g_test_run();
}
