#include "tests/support/gradients.h"
#include "tests/ui/window.h"
#include "ui/plot/plot-copy.h"
#include "ui/widgets/plots/plot-renderer.h"

typedef struct {
  GtkWidget *widget;
  KsPlotRenderer *renderer;
  KsPlot *plot;
} Fixture;

static void set_up(Fixture *f, gconstpointer data) {
  gsize count = GPOINTER_TO_SIZE(data);
  g_autoptr(KsDense) coordinates = ks_test_normal(count, 2, 1, 1);
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_NONE, count, 0);
  g_autoptr(KsPositions) positions =
      ks_positions_new(coordinates, (const gsize[]){0, 1}, NULL, KS_ALIGN_NONE);
  g_autoptr(KsColouring) colouring = ks_colouring_new(labels, NULL, NULL, count);
  f->plot = ks_plot_copy(&(KsPlot){200, 150, positions, colouring, .viewport = KS_VIEWPORT_WHOLE});
  f->widget = g_object_ref_sink(gtk_drawing_area_new());
  f->renderer = ks_plot_renderer_new(f->widget);
}

static void tear_down(Fixture *f, gconstpointer data) {
  ks_plot_renderer_free(f->renderer);
  g_object_unref(f->widget);
  ks_shared_unref(f->plot);
}

static const KsPlotImage *update(const Fixture *f) {
  return ks_plot_renderer_update(f->renderer, f->plot, NULL, 1);
}

static const KsPlotImage *finish(const Fixture *f) {
  KS_TEST_WAIT(!ks_plot_renderer_is_busy(f->renderer));
  return ks_plot_renderer_get_image(f->renderer);
}

static void test_small(Fixture *f, gconstpointer data) {
  g_autoptr(GskRenderNode) first = gsk_render_node_ref(update(f)->node);
  g_assert_true(update(f)->node == first);
  f->plot->width = 300;
  g_assert_cmpint(gdk_texture_get_width(gsk_texture_node_get_texture(update(f)->node)), ==, 300);
}

static void check_node(const KsPlotImage *image, GskRenderNodeType type) {
  g_assert_cmpint(gsk_render_node_get_node_type(image->node), ==, type);
  int width = (int)image->plot->width, height = (int)image->plot->height;
  cairo_surface_t *drawn = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create(drawn);
  gsk_render_node_draw(image->node, cr);
  cairo_destroy(cr);
  cairo_surface_flush(drawn);
  int size = height * cairo_image_surface_get_stride(drawn);
  g_assert_cmpmem(cairo_image_surface_get_data(drawn), size,
                  cairo_image_surface_get_data(image->surface), size);
  cairo_surface_destroy(drawn);
}

static void test_either_node(Fixture *f, gconstpointer data) {
  check_node(update(f), GSK_TEXTURE_NODE);
  GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "child", f->widget, NULL);
  gtk_window_present(window);
  KS_TEST_WAIT(gtk_widget_get_width(f->widget) > 0);
  ks_plot_renderer_invalidate(f->renderer);
  check_node(update(f), GSK_CAIRO_NODE);
  gtk_window_destroy(window);
}

static void test_newest_wins(Fixture *f, gconstpointer data) {
  for (int zoom = 1; zoom <= 5; zoom++) {
    f->plot->viewport.zoom = zoom;
    ks_plot_renderer_invalidate(f->renderer);
    g_assert_null(update(f));
  }
  g_assert_cmpfloat(finish(f)->plot->viewport.zoom, ==, 1);
  g_assert_cmpfloat(update(f)->plot->viewport.zoom, ==, 1);
  g_assert_cmpfloat(finish(f)->plot->viewport.zoom, ==, 5);
  update(f);
  g_assert_false(ks_plot_renderer_is_busy(f->renderer));
}

static void test_draft(Fixture *f, gconstpointer data) {
  ks_plot_renderer_move(f->renderer);
  update(f);
  g_assert_true(finish(f)->plot->draft);
  KS_TEST_WAIT(!update(f)->plot->draft);
  g_assert_false(ks_plot_renderer_is_busy(f->renderer));
}

static void test_clear(Fixture *f, gconstpointer data) {
  update(f);
  ks_plot_renderer_clear(f->renderer);
  f->plot->dark = TRUE;
  g_assert_null(update(f));
  g_assert_true(finish(f)->plot->dark);
}

static void add(const char *path, gsize count, void (*test)(Fixture *, gconstpointer)) {
  g_test_add(path, Fixture, GSIZE_TO_POINTER(count), set_up, test, tear_down);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  add("/painter/small", 500, test_small);
  add("/painter/either-node", 500, test_either_node);
  add("/painter/newest-wins", 20000, test_newest_wins);
  add("/painter/draft", 400000, test_draft);
  add("/painter/clear", 20000, test_clear);
  return ks_test_window_run();
}
