#include "ui/widgets/painter.h"

#include "ui/plot/points.h"
#include "ui/plot/scene-copy.h"
#include "ui/plot/thumbnails.h"
#include "ui/widgets/magnifier.h"

#include <math.h>

/* This many take about a millisecond, which is not worth a frame's delay. */
#define MOST_POINTS_AT_ONCE 10000
#define REST_MILLISECONDS 150

typedef struct {
  KsPainting painting;
  KsLayout *from;
  double position;
  double scale;
} Job;

struct KsPainter {
  GtkWidget *widget;
  Job *done;
  GCancellable *under_way;
  gboolean stale;
  guint rest; /* The timer that ends a movement. */
};

static void clear_job(gpointer data) {
  Job *job = data;
  ks_shared_unref(job->painting.scene);
  ks_shared_unref(job->from);
  g_clear_pointer(&job->painting.node, gsk_render_node_unref);
  cairo_surface_destroy(job->painting.image);
  g_clear_pointer(&job->painting.thumbnails, g_array_unref);
}

static void paint(Job *job) {
  KsPainting *painting = &job->painting;
  KsScene *scene = painting->scene;
  if (job->from) {
    g_autoptr(KsLayout) to = (KsLayout *)scene->layout;
    scene->layout = ks_layout_blend(job->from, to, job->position);
    g_clear_pointer(&job->from, ks_shared_unref);
  }
  if (ks_thumbnails_apply(scene))
    scene->thumbnails = painting->thumbnails = ks_thumbnails_choose(scene);
  painting->image =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)round(scene->width * job->scale),
                                 (int)round(scene->height * job->scale));
  cairo_t *cr = cairo_create(painting->image);
  cairo_scale(cr, job->scale, job->scale);
  ks_scene_draw(scene, cr);
  cairo_destroy(cr);
  cairo_surface_flush(painting->image);
  cairo_surface_set_device_scale(painting->image, job->scale, job->scale);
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

static void accept(KsPainter *painter, Job *job) {
  KsPainting *painting = &job->painting;
  if (cairo_surface_status(painting->image) != CAIRO_STATUS_SUCCESS)
    return;
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT(0, 0, (float)painting->scene->width, (float)painting->scene->height);
  /* Without GL, GTK 4.8 converts a texture to floats and back each time that it draws it. */
  GtkNative *native = gtk_widget_get_native(painter->widget);
  painting->node = native && GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(native))
                       ? make_cairo_node(painting->image, &bounds)
                       : make_texture_node(painting->image, &bounds);
  KS_SHARED_SET(painter->done, job);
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
    pool = g_thread_pool_new(work, NULL, CLAMP((int)g_get_num_processors() / 2, 1, 4), TRUE, NULL);
  return pool;
}

static void on_painted(GObject *source, GAsyncResult *result, gpointer data) {
  if (!g_task_propagate_boolean(G_TASK(result), NULL))
    return;
  KsPainter *painter = data;
  g_clear_object(&painter->under_way);
  accept(painter, g_task_get_task_data(G_TASK(result)));
  gtk_widget_queue_draw(painter->widget);
}

static void abandon(KsPainter *painter) {
  g_cancellable_cancel(painter->under_way);
  g_clear_object(&painter->under_way);
}

static gboolean is_wanted(const KsPainter *painter, const KsScene *scene, double scale) {
  const Job *done = painter->done;
  return painter->stale || !done || done->scale != scale ||
         done->painting.scene->width != scene->width ||
         done->painting.scene->height != scene->height ||
         done->painting.scene->appearance.point_size != scene->appearance.point_size ||
         (done->painting.scene->draft && !painter->rest);
}

const KsPainting *ks_painter_update(KsPainter *painter, const KsScene *scene, const KsLayout *from,
                                    double position) {
  double scale =
      gtk_widget_get_scale_factor(painter->widget) * ks_get_magnification(painter->widget);
  if (painter->under_way || !is_wanted(painter, scene, scale))
    return ks_painter_get_painting(painter);
  painter->stale = FALSE;
  Job *job = ks_shared_new(sizeof *job, clear_job);
  *job = (Job){{.scene = ks_scene_copy(scene)}, ks_shared_ref(from), position, scale};
  job->painting.scene->draft = painter->rest && ks_points_get_draft_step(scene) > 1;
  if (scene->layout->count <= MOST_POINTS_AT_ONCE && !ks_thumbnails_apply(scene)) {
    paint(job);
    accept(painter, job);
    ks_shared_unref(job);
  } else {
    painter->under_way = g_cancellable_new();
    GTask *task = g_task_new(NULL, painter->under_way, on_painted, painter);
    g_task_set_task_data(task, job, ks_shared_unref);
    g_thread_pool_push(get_pool(), task, NULL);
  }
  return ks_painter_get_painting(painter);
}

const KsPainting *ks_painter_get_painting(const KsPainter *painter) {
  return painter->done ? &painter->done->painting : NULL;
}

gboolean ks_painter_is_busy(const KsPainter *painter) {
  gboolean wanting = painter->stale || (painter->done && painter->done->painting.scene->draft);
  return painter->under_way || (wanting && gtk_widget_get_mapped(painter->widget));
}

void ks_painter_invalidate(KsPainter *painter) {
  painter->stale = TRUE;
  gtk_widget_queue_draw(painter->widget);
}

static void on_rest(gpointer data) {
  KsPainter *painter = data;
  painter->rest = 0;
  if (painter->done && painter->done->painting.scene->draft)
    gtk_widget_queue_draw(painter->widget);
}

void ks_painter_move(KsPainter *painter) {
  g_clear_handle_id(&painter->rest, g_source_remove);
  painter->rest = g_timeout_add_once(REST_MILLISECONDS, on_rest, painter);
  ks_painter_invalidate(painter);
}

void ks_painter_clear(KsPainter *painter) {
  abandon(painter);
  g_clear_pointer(&painter->done, ks_shared_unref);
  g_clear_handle_id(&painter->rest, g_source_remove);
}

KsPainter *ks_painter_new(GtkWidget *widget) {
  KsPainter *painter = g_new0(KsPainter, 1);
  painter->widget = widget;
  return painter;
}

void ks_painter_free(KsPainter *painter) {
  ks_painter_clear(painter);
  g_free(painter);
}
