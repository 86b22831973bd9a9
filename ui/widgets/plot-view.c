#include "ui/widgets/plot-view.h"

#include "ui/widgets/plot-drag.h"
#include "ui/widgets/plot-gestures.h"
#include "ui/widgets/support.h"

/* A stream of pictures needs only its gaps filled; a lone one is worth watching arrive. */
#define FOLLOW_MILLISECONDS 70
#define GLIDE_MILLISECONDS 450
#define NEW_METHOD_MILLISECONDS 800

struct _KsPlotView {
  GtkWidget parent_instance;
  KsSession *session;
  KsPanel *panel;
  AdwAnimation *glide;
  KsLayout *from, *to, *shown;
  const KsMethod *method; /* Of the newest picture. */
  gboolean changing;      /* The glide is from another method's picture. */
  double start;           /* How far the glide had come when it left `from`. */
  GdkTexture *texture;    /* Kept, so that hovering redraws only the highlight. */
};

G_DEFINE_FINAL_TYPE(KsPlotView, ks_plot_view, GTK_TYPE_WIDGET)

gboolean ks_plot_view_get_scene(KsPlotView *self, KsScene *scene) {
  if (!ks_session_get_scene(self->session, self->panel, scene) || !self->shown ||
      self->shown->count != scene->colouring->count)
    return FALSE;
  scene->width = gtk_widget_get_width(GTK_WIDGET(self));
  scene->height = gtk_widget_get_height(GTK_WIDGET(self));
  scene->layout = self->shown;
  scene->dark = ks_is_dark();
  return TRUE;
}

static void redraw(KsPlotView *self) {
  g_clear_object(&self->texture);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_glide(double position, gpointer data) {
  KsPlotView *self = data;
  ks_shared_unref(self->shown);
  self->shown =
      position < 1 && self->from && self->to
          ? ks_layout_blend(self->from, self->to, (position - self->start) / (1 - self->start))
          : ks_shared_ref(self->to);
  redraw(self);
}

static void start_glide(KsPlotView *self, guint milliseconds, double from, AdwEasing easing) {
  self->start = 0;
  g_object_set(self->glide, "duration", milliseconds, "value-from", from, "easing", easing, NULL);
  adw_animation_play(self->glide);
}

static void on_picture_changed(KsPlotView *self) {
  const KsFrame *frame = ks_panel_get_frame(self->panel);
  const KsMethod *previous = self->method;
  self->method = frame ? frame->snapshot->spec.method : NULL;
  KS_SHARED_SET(self->from, self->shown);
  KS_SHARED_SET(self->to, ks_panel_get_layout(self->panel));
  double position = adw_animation_get_value(self->glide);
  self->changing = self->changing && frame && position < 1 &&
                   adw_animation_get_state(self->glide) == ADW_ANIMATION_PLAYING;
  if (!frame || !self->from) {
    on_glide(1, self);
  } else if (self->method != previous) {
    self->changing = TRUE;
    start_glide(self, NEW_METHOD_MILLISECONDS, 0, ADW_EASE_IN_OUT_CUBIC);
  } else if (self->changing) {
    /* The new method's first steps steer the glide, but do not cut it short. */
    self->start = position;
  } else if (frame->snapshot->preview || !frame->snapshot->finished) {
    /* A stream restarts the glide on every frame, so each start must already move. */
    start_glide(self, FOLLOW_MILLISECONDS, 0.4, ADW_EASE_OUT_CUBIC);
  } else {
    start_glide(self, GLIDE_MILLISECONDS, 0, ADW_EASE_OUT_CUBIC);
  }
}

static GdkTexture *render(const KsScene *scene, int scale) {
  int width = (int)scene->width * scale, height = (int)scene->height * scale;
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create(surface);
  cairo_scale(cr, scale, scale);
  ks_scene_draw(scene, cr);
  cairo_destroy(cr);
  cairo_surface_flush(surface);
  gsize stride = cairo_image_surface_get_stride(surface);
  g_autoptr(GBytes) pixels =
      g_bytes_new_with_free_func(cairo_image_surface_get_data(surface), stride * height,
                                 (GDestroyNotify)cairo_surface_destroy, surface);
  return gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, pixels, stride);
}

static void ks_plot_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  KsPlotView *self = KS_PLOT_VIEW(widget);
  KsScene scene;
  if (!ks_plot_view_get_scene(self, &scene) || scene.width < 1 || scene.height < 1)
    return;
  if (!self->texture)
    self->texture = render(&scene, gtk_widget_get_scale_factor(widget));
  graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, (float)scene.width, (float)scene.height);
  gtk_snapshot_append_texture(snapshot, self->texture, &bounds);
  ks_plot_drag_snapshot(self, snapshot);

  gssize hovered = ks_attention_get_hovered(ks_session_get_attention(self->session));
  if (hovered >= 0) {
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    ks_scene_draw_highlight(&scene, hovered, cr);
    cairo_destroy(cr);
  }
}

static void ks_plot_view_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  g_clear_object(&KS_PLOT_VIEW(widget)->texture);
}

GtkWidget *ks_plot_view_new(KsSession *session, KsPanel *panel) {
  KsPlotView *self = g_object_new(KS_TYPE_PLOT_VIEW, "hexpand", TRUE, "vexpand", TRUE, "focusable",
                                  TRUE, "height-request", 110, NULL);
  self->session = g_object_ref(session);
  self->panel = g_object_ref(panel);
  self->glide = adw_timed_animation_new(GTK_WIDGET(self), 0, 1, GLIDE_MILLISECONDS,
                                        adw_callback_animation_target_new(on_glide, self, NULL));
  KS_FOLLOW(panel, "picture-changed", on_picture_changed, self);
  KS_FOLLOW(panel, "viewport-changed", redraw, self);
  KS_FOLLOW(session, "style-changed", redraw, self);
  KS_FOLLOW(ks_session_get_attention(session), "hover-changed", gtk_widget_queue_draw, self);
  KS_FOLLOW(ks_session_get_attention(session), "selection-changed", redraw, self);
  KS_FOLLOW(ks_session_get_attention(session), "marks-changed", redraw, self);
  KS_FOLLOW(ks_session_get_colours(session), "changed", redraw, self);
  KS_FOLLOW(adw_style_manager_get_default(), "notify::dark", redraw, self);
  KS_FOLLOW(self, "notify::scale-factor", redraw, self);
  ks_widget_set_accessible_name(GTK_WIDGET(self), "Scatter plot");
  ks_plot_gestures_attach(self, session, panel);
  on_picture_changed(self);
  return GTK_WIDGET(self);
}

static void ks_plot_view_dispose(GObject *object) {
  g_clear_object(&KS_PLOT_VIEW(object)->glide);
  G_OBJECT_CLASS(ks_plot_view_parent_class)->dispose(object);
}

static void ks_plot_view_finalize(GObject *object) {
  KsPlotView *self = KS_PLOT_VIEW(object);
  g_object_unref(self->session);
  g_object_unref(self->panel);
  g_clear_object(&self->texture);
  ks_shared_unref(self->from);
  ks_shared_unref(self->to);
  ks_shared_unref(self->shown);
  G_OBJECT_CLASS(ks_plot_view_parent_class)->finalize(object);
}

static void ks_plot_view_class_init(KsPlotViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ks_plot_view_dispose;
  G_OBJECT_CLASS(class)->finalize = ks_plot_view_finalize;
  widget_class->snapshot = ks_plot_view_snapshot;
  widget_class->size_allocate = ks_plot_view_size_allocate;
  gtk_widget_class_set_css_name(widget_class, "plot");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void ks_plot_view_init(KsPlotView *self) {}
