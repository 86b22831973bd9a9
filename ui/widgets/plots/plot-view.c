#include "ui/widgets/plots/plot-view.h"

#include "ui/plot/plot-drawing.h"
#include "ui/study/mechanism-task.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/plots/plot-drag.h"
#include "ui/widgets/plots/plot-gestures.h"
#include "ui/widgets/plots/plot-renderer.h"
#include "ui/widgets/window/magnifier.h"

#include <math.h>

/* A stream of pictures needs only its gaps filled; a lone one is worth watching arrive. */
#define FOLLOW_MILLISECONDS 70
#define GLIDE_MILLISECONDS 450
#define NEW_METHOD_MILLISECONDS 800
/* Markers shrink with the room that a plot has, so magnifying alone would hardly enlarge them. */
#define PRESENTED_POINT_SIZE 1.35

struct _KsPlotView {
  GtkWidget parent_instance;
  KsSession *session;
  KsPanel *panel;
  AdwAnimation *glide;
  KsPositions *from, *to; /* There is no `from` at rest. */
  double position;        /* Between them. */
  const KsMethod *method; /* Of the newest picture. */
  gboolean changing;      /* The glide is from another method's picture. */
  double start;           /* How far the glide had come when it left `from`. */
  gboolean outdated;      /* The image is of other points, and goes at the next draw. */
  KsPlotRenderer *renderer;
  KsMechanismTask *mechanism;
  gssize pointed;   /* The last training point under the pointer, or -1. */
  GtkWidget *steps; /* A slider along the optimisation, for the panel to place. */
};

G_DEFINE_FINAL_TYPE(KsPlotView, ks_plot_view, GTK_TYPE_WIDGET)

/* Blending is the renderer's work, so in a glide the points are where it last put them. */
static const KsPositions *get_shown(KsPlotView *self) {
  const KsPlotImage *image = ks_plot_renderer_get_image(self->renderer);
  if (!self->from)
    return self->to;
  return image && !self->outdated ? image->plot->positions : self->from;
}

static const KsMechanism *get_mechanism(KsPlotView *self) {
  return self->mechanism ? ks_mechanism_task_get(self->mechanism) : NULL;
}

/* The positions that a mechanism shows in place of the panel's, or NULL. */
static const KsPositions *get_stand_in(KsPlotView *self) {
  const KsMechanism *mechanism = get_mechanism(self);
  if (!mechanism || !mechanism->frames)
    return mechanism ? mechanism->data : NULL;
  return mechanism->frames
      ->pdata[MIN((guint)gtk_range_get_value(GTK_RANGE(self->steps)), mechanism->frames->len - 1)];
}

gboolean ks_plot_view_get_plot(KsPlotView *self, KsPlot *plot) {
  const KsPositions *shown = get_shown(self);
  if (!ks_session_get_plot(self->session, self->panel, plot) || !shown ||
      shown->count != plot->colouring->count)
    return FALSE;
  plot->width = gtk_widget_get_width(GTK_WIDGET(self));
  plot->height = gtk_widget_get_height(GTK_WIDGET(self));
  plot->positions = get_stand_in(self) ? get_stand_in(self) : shown;
  ks_plot_take_mechanism(plot, get_mechanism(self), self->pointed);
  plot->dark = ks_is_dark();
  if (ks_is_magnified(GTK_WIDGET(self)))
    plot->appearance.point_size *= PRESENTED_POINT_SIZE;
  const KsPlotImage *image = ks_plot_renderer_get_image(self->renderer);
  plot->thumbnails = image ? image->thumbnails : NULL;
  return TRUE;
}

gboolean ks_plot_view_is_drawing(KsPlotView *self) {
  return self->to && ks_plot_renderer_is_busy(self->renderer);
}

static void redraw(KsPlotView *self) {
  ks_plot_renderer_invalidate(self->renderer);
}

static void move(KsPlotView *self) {
  ks_plot_renderer_move(self->renderer);
}

static char *name_step(GtkScale *scale, double frame, gpointer view) {
  const KsMechanism *mechanism = get_mechanism(view);
  gboolean known = mechanism && mechanism->steps && frame < mechanism->steps->len;
  return g_strdup_printf("Step %u",
                         known ? g_array_index(mechanism->steps, guint, (guint)frame) : 0);
}

static void on_mechanism(gpointer data) {
  KsPlotView *self = data;
  const GPtrArray *frames = get_mechanism(self) ? get_mechanism(self)->frames : NULL;
  gtk_widget_set_visible(self->steps, frames != NULL);
  if (frames)
    gtk_range_set_range(GTK_RANGE(self->steps), 0, MAX(frames->len - 1, 1));
  redraw(self);
}

static void on_hover(KsPlotView *self) {
  const KsMechanism *mechanism = get_mechanism(self);
  gssize hovered = ks_highlights_get_hovered(ks_session_get_highlights(self->session));
  gtk_widget_queue_draw(GTK_WIDGET(self));
  if (mechanism && (mechanism->kernel || mechanism->projections) && hovered >= 0 &&
      (gsize)hovered < mechanism->embedding->problem->train->rows) {
    self->pointed = hovered;
    redraw(self);
  }
}

GtkWidget *ks_plot_view_get_steps(KsPlotView *self) {
  return self->steps;
}

static void on_glide(double position, gpointer data) {
  KsPlotView *self = data;
  if (position < 1)
    self->position = (position - self->start) / (1 - self->start);
  else
    g_clear_pointer(&self->from, ks_shared_unref);
  move(self);
}

static void start_glide(KsPlotView *self, guint milliseconds, double from, AdwEasing easing) {
  self->start = 0;
  g_object_set(self->glide, "duration", milliseconds, "value-from", from, "easing", easing, NULL);
  adw_animation_play(self->glide);
}

static void on_picture_changed(KsPlotView *self) {
  const KsScoredEmbedding *scored = ks_panel_get_scored(self->panel);
  const KsMethod *previous = self->method;
  if (self->mechanism)
    ks_mechanism_task_update(self->mechanism);
  self->method = scored ? scored->embedding->spec.method : NULL;
  KS_SHARED_SET(self->from, get_shown(self));
  self->position = 0;
  KS_SHARED_SET(self->to, ks_panel_get_positions(self->panel));
  double position = adw_animation_get_value(self->glide);
  self->changing = self->changing && scored && position < 1 &&
                   adw_animation_get_state(self->glide) == ADW_ANIMATION_PLAYING;
  if (ks_panel_get_status(self->panel)->holding) {
    g_clear_pointer(&self->from, ks_shared_unref);
  } else if (!scored || !self->from) {
    g_clear_pointer(&self->from, ks_shared_unref);
    /* After an edit, the last image may be held again before the next is drawn. */
    self->outdated = scored != NULL;
    if (!scored)
      ks_plot_renderer_clear(self->renderer);
    redraw(self);
  } else if (self->method != previous) {
    self->changing = TRUE;
    start_glide(self, NEW_METHOD_MILLISECONDS, 0, ADW_EASE_IN_OUT_CUBIC);
  } else if (self->changing) {
    /* The new method's first steps steer the glide, but do not cut it short. */
    self->start = position;
  } else if (scored->embedding->preview || !scored->embedding->finished) {
    /* A stream restarts the glide on every frame, so each start must already move. */
    start_glide(self, FOLLOW_MILLISECONDS, 0.4, ADW_EASE_OUT_CUBIC);
  } else {
    start_glide(self, GLIDE_MILLISECONDS, 0, ADW_EASE_OUT_CUBIC);
  }
}

/* The first frame changes the scale, so the points glide there. The rest steer that glide. */
static void on_plane_moved(KsPlotView *self) {
  if (self->to && !self->to->plane.count) {
    KS_SHARED_SET(self->from, get_shown(self));
    self->position = 0;
    start_glide(self, GLIDE_MILLISECONDS, 0, ADW_EASE_OUT_CUBIC);
  }
  KS_SHARED_SET(self->to, ks_panel_get_positions(self->panel));
  move(self);
}

static graphene_rect_t make_rectangle(double x, double y, double width, double height) {
  return GRAPHENE_RECT_INIT((float)x, (float)y, (float)width, (float)height);
}

static graphene_rect_t get_plot_area(const KsPlot *plot) {
  return make_rectangle(KS_PLOT_GUTTER, 0, plot->width - KS_PLOT_GUTTER,
                        plot->height - KS_PLOT_GUTTER);
}

static void append_part(GtkSnapshot *snapshot, const KsPlotImage *image, const KsPlot *size,
                        graphene_rect_t part) {
  gtk_snapshot_push_clip(snapshot, &part);
  gtk_snapshot_scale(snapshot, (float)(size->width / image->plot->width),
                     (float)(size->height / image->plot->height));
  gtk_snapshot_append_node(snapshot, image->node);
  gtk_snapshot_pop(snapshot);
}

/* An image of another viewport or size has its points moved to where they now belong. */
static void append_painting(GtkSnapshot *snapshot, const KsPlotImage *image, const KsPlot *plot) {
  KsPlot wanted = *image->plot;
  wanted.width = plot->width;
  wanted.height = plot->height;
  wanted.viewport = plot->viewport;
  KsMapping from = ks_plot_get_mapping(image->plot), to = ks_plot_get_mapping(&wanted);
  if (from.scale == to.scale && from.x == to.x && from.y == to.y) {
    gtk_snapshot_append_node(snapshot, image->node);
    return;
  }
  graphene_rect_t area = get_plot_area(plot);
  append_part(snapshot, image, plot, make_rectangle(0, 0, KS_PLOT_GUTTER, area.size.height));
  append_part(snapshot, image, plot,
              make_rectangle(0, area.size.height, plot->width, KS_PLOT_GUTTER));
  double zoom = to.scale / from.scale;
  gtk_snapshot_push_clip(snapshot, &area);
  gtk_snapshot_save(snapshot);
  /* Whole pixels keep a pan sharp. */
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT((float)round(to.x - zoom * from.x),
                                                        (float)round(to.y - zoom * from.y)));
  gtk_snapshot_scale(snapshot, (float)zoom, (float)zoom);
  append_part(snapshot, image, image->plot, get_plot_area(image->plot));
  gtk_snapshot_restore(snapshot);
  gtk_snapshot_pop(snapshot);
}

/* In a node of its own size, so that GTK repaints no more than that. */
static void append_highlight(GtkSnapshot *snapshot, const KsPlot *plot, gsize point) {
  KsPoint at = ks_mapping_apply(ks_plot_get_mapping(plot), plot->positions->points[point]);
  double reach = ceil(ks_plot_get_highlight_reach(plot));
  graphene_rect_t area = get_plot_area(plot);
  graphene_rect_t bounds =
      make_rectangle(roundf(at.x) - reach, roundf(at.y) - reach, 2 * reach, 2 * reach);
  if (!graphene_rect_intersection(&area, &bounds, NULL))
    return;
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
  ks_plot_draw_highlight(plot, point, cr);
  cairo_destroy(cr);
}

/* After an edit, the last image stays until the next has both its points and its colours. */
static gboolean is_holding(KsPlotView *self) {
  return ks_panel_get_status(self->panel)->holding ||
         (self->outdated &&
          ks_colours_is_awaited(ks_session_get_colours(self->session), self->panel));
}

static void ks_plot_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  KsPlotView *self = KS_PLOT_VIEW(widget);
  const KsPlotImage *held = ks_plot_renderer_get_image(self->renderer);
  if (held && is_holding(self)) {
    gtk_snapshot_append_node(snapshot, held->node);
    return;
  }
  KsPlot plot;
  if (!ks_plot_view_get_plot(self, &plot) || plot.width < 1 || plot.height < 1)
    return;
  if (self->outdated)
    ks_plot_renderer_clear(self->renderer);
  self->outdated = FALSE;
  plot.positions = get_stand_in(self) ? get_stand_in(self) : self->to;
  const KsPlotImage *image = ks_plot_renderer_update(
      self->renderer, &plot, get_stand_in(self) ? NULL : self->from, self->position);
  if (!image)
    return;
  append_painting(snapshot, image, &plot);
  ks_plot_drag_snapshot(widget, snapshot);
  gssize hovered = ks_highlights_get_hovered(ks_session_get_highlights(self->session));
  plot.positions = image->plot->positions;
  if (hovered >= 0)
    append_highlight(snapshot, &plot, hovered);
}

static gboolean get_plot(GtkWidget *view, KsPlot *plot) {
  return ks_plot_view_get_plot(KS_PLOT_VIEW(view), plot);
}

GtkWidget *ks_plot_view_new(KsSession *session, KsPanel *panel) {
  KsPlotView *self = g_object_new(KS_TYPE_PLOT_VIEW, "hexpand", TRUE, "vexpand", TRUE, "focusable",
                                  TRUE, "height-request", 56, NULL);
  self->session = g_object_ref(session);
  self->panel = g_object_ref(panel);
  self->renderer = ks_plot_renderer_new(GTK_WIDGET(self));
  self->mechanism =
      ks_mechanism_task_new(ks_session_get_runner(session), panel, on_mechanism, self);
  self->pointed = -1;
  self->steps = g_object_ref_sink(gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 1));
  g_object_set(self->steps, "name", "steps", "visible", FALSE, "draw-value", TRUE, "value-pos",
               GTK_POS_LEFT, "margin-start", 12, "margin-end", 8, NULL);
  gtk_scale_set_format_value_func(GTK_SCALE(self->steps), name_step, self, NULL);
  ks_widget_set_accessible_name(self->steps, "Step of the Optimisation");
  KS_FOLLOW(self->steps, "value-changed", move, self);
  self->glide = adw_timed_animation_new(GTK_WIDGET(self), 0, 1, GLIDE_MILLISECONDS,
                                        adw_callback_animation_target_new(on_glide, self, NULL));
  KS_FOLLOW(panel, "picture-changed", on_picture_changed, self);
  KS_FOLLOW(panel, "plane-moved", on_plane_moved, self);
  KS_FOLLOW(panel, "viewport-changed", move, self);
  KS_FOLLOW(panel, "added-changed", redraw, self);
  KS_FOLLOW(session, "style-changed", redraw, self);
  KS_FOLLOW(ks_session_get_highlights(session), "hover-changed", on_hover, self);
  KS_FOLLOW(ks_session_get_highlights(session), "selection-changed", redraw, self);
  KS_FOLLOW(ks_session_get_highlights(session), "marks-changed", redraw, self);
  KS_FOLLOW(ks_session_get_colours(session), "changed", redraw, self);
  KS_FOLLOW(adw_style_manager_get_default(), "notify::dark", redraw, self);
  KS_FOLLOW(self, "notify::scale-factor", redraw, self);
  ks_widget_set_accessible_name(GTK_WIDGET(self), "Scatter plot");
  ks_plot_gestures_attach(GTK_WIDGET(self), get_plot, session, panel);
  on_picture_changed(self);
  return GTK_WIDGET(self);
}

static void ks_plot_view_dispose(GObject *object) {
  KsPlotView *self = KS_PLOT_VIEW(object);
  g_clear_object(&self->glide);
  g_clear_pointer(&self->mechanism, ks_mechanism_task_free);
  if (self->steps)
    gtk_scale_set_format_value_func(GTK_SCALE(self->steps), NULL, NULL, NULL);
  g_clear_object(&self->steps);
  G_OBJECT_CLASS(ks_plot_view_parent_class)->dispose(object);
}

static void ks_plot_view_finalize(GObject *object) {
  KsPlotView *self = KS_PLOT_VIEW(object);
  g_object_unref(self->session);
  g_object_unref(self->panel);
  ks_plot_renderer_free(self->renderer);
  ks_shared_unref(self->from);
  ks_shared_unref(self->to);
  G_OBJECT_CLASS(ks_plot_view_parent_class)->finalize(object);
}

static void ks_plot_view_class_init(KsPlotViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ks_plot_view_dispose;
  G_OBJECT_CLASS(class)->finalize = ks_plot_view_finalize;
  widget_class->snapshot = ks_plot_view_snapshot;
  gtk_widget_class_set_css_name(widget_class, "plot");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void ks_plot_view_init(KsPlotView *self) {}
