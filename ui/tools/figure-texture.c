#include "ui/tools/figure-texture.h"

static void draw(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  const KsCapturedFigure *picture = data;
  GError *error = NULL;
  cairo_surface_t *image = ks_figure_draw_image(&picture->figure, &error);
  if (image)
    g_task_return_pointer(task, image, (GDestroyNotify)cairo_surface_destroy);
  else
    g_task_return_error(task, error);
}

void ks_captured_figure_draw_async(const KsCapturedFigure *picture, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, gpointer data) {
  g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
  g_task_set_task_data(task, ks_shared_ref(picture), ks_shared_unref);
  g_task_run_in_thread(task, draw);
}

GdkTexture *ks_captured_figure_draw_finish(GAsyncResult *result, GError **error) {
  cairo_surface_t *image = g_task_propagate_pointer(G_TASK(result), error);
  if (!image)
    return NULL;
  cairo_surface_flush(image);
  int height = cairo_image_surface_get_height(image);
  gsize stride = (gsize)cairo_image_surface_get_stride(image);
  g_autoptr(GBytes) pixels =
      g_bytes_new_with_free_func(cairo_image_surface_get_data(image), stride * (gsize)height,
                                 (GDestroyNotify)cairo_surface_destroy, image);
  return gdk_memory_texture_new(cairo_image_surface_get_width(image), height, GDK_MEMORY_DEFAULT,
                                pixels, stride);
}
