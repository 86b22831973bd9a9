#include "ui/widgets/plots/plot-renderer.h"

#include "engine/core/parallel.h"
#include "ui/plot/plot-copy.h"
#include "ui/plot/plot-drawing.h"
#include "ui/plot/thumbnails.h"
#include "ui/widgets/window/magnifier.h"

#include <math.h>

#define REST_MILLISECONDS 150

typedef struct {
  KsPlotImage image;
  KsPositions *from;
  double position;
  double scale;
} Job;

struct KsPlotRenderer {
  GtkWidget *widget;
  Job *done;
  GCancellable *under_way;
  gboolean stale;
  guint rest; /* The timer that ends a movement. */
};

static void clear_job(gpointer data) {
  Job *job = data;
  ks_shared_unref(job->image.plot);
  ks_shared_unref(job->from);
  g_clear_pointer(&job->image.node, gsk_render_node_unref);
  cairo_surface_destroy(job->image.surface);
  g_clear_pointer(&job->image.thumbnails, g_array_unref);
}

static void paint(Job *job) {
  KsPlotImage *image = &job->image;
  KsPlot *plot = image->plot;
  if (job->from) {
    g_autoptr(KsPositions) to = (KsPositions *)plot->positions;
    plot->positions = ks_positions_blend(job->from, to, job->position);
    g_clear_pointer(&job->from, ks_shared_unref);
  }
  if (ks_plot_has_thumbnails(plot))
    plot->thumbnails = image->thumbnails = ks_thumbnails_choose(plot);
  image->surface =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)round(plot->width * job->scale),
                                 (int)round(plot->height * job->scale));
  cairo_t *cr = cairo_create(image->surface);
  cairo_scale(cr, job->scale, job->scale);
  ks_plot_draw(plot, cr);
  cairo_destroy(cr);
  cairo_surface_flush(image->surface);
  cairo_surface_set_device_scale(image->surface, job->scale, job->scale);
}

static GskRenderNode *make_texture_node(cairo_surface_t *image, const graphene_rect_t *bounds) {
  int height = cairo_image_surface_get_height(image);
  gsize stride = (gsize)cairo_image_surface_get_stride(image);
  g_autoptr(GBytes) pixels = g_bytes_new_with_free_func(
      cairo_image_surface_get_data(image), stride * (gsize)height,
      (GDestroyNotify)cairo_surface_destroy, cairo_surface_reference(image));
  g_autoptr(GdkTexture) texture = gdk_memory_texture_new(
      cairo_image_surface_get_width(image), height, GDK_MEMORY_DEFAULT, pixels, stride);
  return gsk_texture_node_new(texture, bounds);
}

static GskRenderNode *make_cairo_node(cairo_surface_t *image, const graphene_rect_t *bounds) {
  GskRenderNode *node = gsk_cairo_node_new(bounds);
  cairo_t *cr = gsk_cairo_node_get_draw_context(node);
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_paint(cr);
  cairo_destroy(cr);
  return node;
}

static void accept(KsPlotRenderer *renderer, Job *job) {
  KsPlotImage *image = &job->image;
  if (cairo_surface_status(image->surface) != CAIRO_STATUS_SUCCESS)
    return;
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT(0, 0, (float)image->plot->width, (float)image->plot->height);
  /* Without GL, GTK 4.8 converts a texture to floats and back each time that it draws it. */
  GtkNative *native = gtk_widget_get_native(renderer->widget);
  image->node = native && GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(native))
                    ? make_cairo_node(image->surface, &bounds)
                    : make_texture_node(image->surface, &bounds);
  KS_SHARED_SET(renderer->done, job);
}

static void work(gpointer data, gpointer unused) {
  g_autoptr(GTask) task = data;
  if (g_task_return_error_if_cancelled(task))
    return;
  paint(g_task_get_task_data(task));
  g_task_return_boolean(task, TRUE);
}

/* GIO's pool would start a thread for every plot at once, each to load the fonts anew. */
static GThreadPool *get_pool(void) {
  static GThreadPool *pool;
  if (!pool)
    pool = g_thread_pool_new(work, NULL, CLAMP((int)ks_parallel_count_threads() / 2, 1, 4), TRUE,
                             NULL);
  return pool;
}

static void on_painted(GObject *source, GAsyncResult *result, gpointer data) {
  if (!g_task_propagate_boolean(G_TASK(result), NULL))
    return;
  KsPlotRenderer *renderer = data;
  g_clear_object(&renderer->under_way);
  accept(renderer, g_task_get_task_data(G_TASK(result)));
  gtk_widget_queue_draw(renderer->widget);
}

static void abandon(KsPlotRenderer *renderer) {
  g_cancellable_cancel(renderer->under_way);
  g_clear_object(&renderer->under_way);
}

static gboolean is_wanted(const KsPlotRenderer *renderer, const KsPlot *plot, double scale) {
  const Job *done = renderer->done;
  return renderer->stale || !done || done->scale != scale ||
         done->image.plot->width != plot->width || done->image.plot->height != plot->height ||
         done->image.plot->appearance.point_size != plot->appearance.point_size ||
         (done->image.plot->draft && !renderer->rest);
}

const KsPlotImage *ks_plot_renderer_update(KsPlotRenderer *renderer, const KsPlot *plot,
                                           const KsPositions *from, double position) {
  double scale =
      gtk_widget_get_scale_factor(renderer->widget) * ks_get_magnification(renderer->widget);
  if (renderer->under_way || !is_wanted(renderer, plot, scale))
    return ks_plot_renderer_get_image(renderer);
  renderer->stale = FALSE;
  Job *job = ks_shared_new(sizeof *job, clear_job);
  *job = (Job){{.plot = ks_plot_copy(plot)}, ks_shared_ref(from), position, scale};
  job->image.plot->draft = renderer->rest && plot->positions->count > KS_MOST_POINTS_AT_ONCE;
  if (plot->positions->count <= KS_MOST_POINTS_AT_ONCE && !ks_plot_has_thumbnails(plot)) {
    paint(job);
    accept(renderer, job);
    ks_shared_unref(job);
  } else {
    renderer->under_way = g_cancellable_new();
    GTask *task = g_task_new(NULL, renderer->under_way, on_painted, renderer);
    g_task_set_task_data(task, job, ks_shared_unref);
    g_thread_pool_push(get_pool(), task, NULL);
  }
  return ks_plot_renderer_get_image(renderer);
}

const KsPlotImage *ks_plot_renderer_get_image(const KsPlotRenderer *renderer) {
  return renderer->done ? &renderer->done->image : NULL;
}

gboolean ks_plot_renderer_is_busy(const KsPlotRenderer *renderer) {
  gboolean wanting = renderer->stale || (renderer->done && renderer->done->image.plot->draft);
  return renderer->under_way || (wanting && gtk_widget_get_mapped(renderer->widget));
}

void ks_plot_renderer_invalidate(KsPlotRenderer *renderer) {
  renderer->stale = TRUE;
  gtk_widget_queue_draw(renderer->widget);
}

static void on_rest(gpointer data) {
  KsPlotRenderer *renderer = data;
  renderer->rest = 0;
  if (renderer->done && renderer->done->image.plot->draft)
    gtk_widget_queue_draw(renderer->widget);
}

void ks_plot_renderer_move(KsPlotRenderer *renderer) {
  g_clear_handle_id(&renderer->rest, g_source_remove);
  renderer->rest = g_timeout_add_once(REST_MILLISECONDS, on_rest, renderer);
  ks_plot_renderer_invalidate(renderer);
}

void ks_plot_renderer_clear(KsPlotRenderer *renderer) {
  abandon(renderer);
  g_clear_pointer(&renderer->done, ks_shared_unref);
  g_clear_handle_id(&renderer->rest, g_source_remove);
}

KsPlotRenderer *ks_plot_renderer_new(GtkWidget *widget) {
  KsPlotRenderer *renderer = g_new0(KsPlotRenderer, 1);
  renderer->widget = widget;
  return renderer;
}

void ks_plot_renderer_free(KsPlotRenderer *renderer) {
  ks_plot_renderer_clear(renderer);
  g_free(renderer);
}
