#include "ui/tools/painting-canvas.h"

#include "ui/study/painting-table.h"
#include "ui/widgets/common/support.h"

#include <math.h>

#define MARKER_RADIUS 3.0
#define DAB_POINTS 3
/* Dabs go by distance, in brush radii, so a stroke is as dense whatever its speed. */
#define DAB_SPACING 0.35

struct _KsPaintingCanvas {
  GtkDrawingArea parent_instance;
  KsSession *session;
  KsPainting *painting;
  KsBrush brush;
  GHashTable *shown;      /* From a painting point's id to its number in the session, plus 1. */
  KsPoint dab;            /* The last, on the square. */
  KsPoint start, pointer; /* In pixels. */
  gboolean inside;
};

G_DEFINE_FINAL_TYPE(KsPaintingCanvas, ks_painting_canvas, GTK_TYPE_DRAWING_AREA)

void ks_painting_draw_marker(guint class_index, gboolean hollow, double opacity, KsPoint at,
                             double radius, cairo_t *cr) {
  ks_colour_use(ks_palette_class(class_index, ks_is_dark()), opacity, cr);
  ks_marker_draw(class_index % KS_SHAPE_COUNT, hollow, at.x, at.y, radius, cr);
}

static void draw_ring(KsPoint at, double radius, double opacity, cairo_t *cr) {
  ks_colour_use(ks_palette_ink(ks_is_dark()), opacity, cr);
  cairo_set_line_width(cr, 1.5);
  cairo_new_path(cr);
  cairo_arc(cr, at.x, at.y, radius, 0, 2 * G_PI);
  cairo_stroke(cr);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused) {
  KsPaintingCanvas *self = KS_PAINTING_CANVAS(area);
  const GArray *points = ks_painting_get_points(self->painting);
  const KsPrepared *prepared = ks_session_get_prepared(self->session);
  KsHighlights *highlights = ks_session_get_highlights(self->session);
  const KsSelection *selection = ks_highlights_get_selection(highlights);
  for (guint i = 0; i < points->len; i++) {
    const KsPaintingPoint *point = &g_array_index(points, KsPaintingPoint, i);
    KsPoint at = {(float)(point->x * width), (float)((1 - point->y) * height)};
    gssize shown =
        (gssize)GPOINTER_TO_SIZE(g_hash_table_lookup(self->shown, GUINT_TO_POINTER(point->id))) - 1;
    gboolean held_out = shown >= 0 && (gsize)shown >= prepared->problem->train->rows;
    gboolean faded = shown >= 0 && selection && !ks_selection_has(selection, shown);
    ks_painting_draw_marker(point->class_index, held_out, faded ? 0.15 : 0.85, at, MARKER_RADIUS,
                            cr);
    if (shown >= 0 && shown == ks_highlights_get_hovered(highlights))
      draw_ring(at, 2.5 * MARKER_RADIUS, 1, cr);
  }
  if (self->inside)
    draw_ring(self->pointer, self->brush.radius * width, 0.4, cr);
}

static void follow_data(KsPaintingCanvas *self) {
  const KsPrepared *prepared = ks_session_get_prepared(self->session);
  g_autoptr(GArray) rows = prepared && prepared->split->options.table
                               ? ks_painting_read_table(prepared->split->dataset)
                               : NULL;
  g_hash_table_remove_all(self->shown);
  for (gsize point = 0; rows && point < ks_problem_count_points(prepared->problem); point++) {
    guint id = g_array_index(rows, KsPaintingPoint, prepared->split->source_rows[point]).id;
    g_hash_table_insert(self->shown, GUINT_TO_POINTER(id), GSIZE_TO_POINTER(point + 1));
  }
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static KsPoint find_on_square(KsPaintingCanvas *self, double x, double y) {
  return (KsPoint){(float)(x / gtk_widget_get_width(GTK_WIDGET(self))),
                   (float)(1 - y / gtk_widget_get_height(GTK_WIDGET(self)))};
}

static void dab(KsPaintingCanvas *self, KsPoint at) {
  self->dab = at;
  if (self->brush.class_index == KS_BRUSH_ERASER)
    ks_painting_erase(self->painting, at.x, at.y, self->brush.radius);
  else
    ks_painting_spray(self->painting, at.x, at.y, self->brush.radius, self->brush.class_index,
                      DAB_POINTS);
}

static void on_drag_begin(KsPaintingCanvas *self, double x, double y) {
  gtk_widget_grab_focus(GTK_WIDGET(self));
  self->start = (KsPoint){(float)x, (float)y};
  ks_painting_begin_stroke(self->painting);
  dab(self, find_on_square(self, x, y));
}

static void on_drag_update(KsPaintingCanvas *self, double across, double down) {
  KsPoint from = self->dab, to = find_on_square(self, self->start.x + across, self->start.y + down);
  float steps = hypotf(to.x - from.x, to.y - from.y) / (float)(DAB_SPACING * self->brush.radius);
  for (int i = 1; i <= (int)steps; i++)
    dab(self, (KsPoint){from.x + (to.x - from.x) * (float)i / steps,
                        from.y + (to.y - from.y) * (float)i / steps});
}

static void on_motion(KsPaintingCanvas *self, double x, double y) {
  self->pointer = (KsPoint){(float)x, (float)y};
  self->inside = TRUE;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_leave(KsPaintingCanvas *self) {
  self->inside = FALSE;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

GtkWidget *ks_painting_canvas_new(KsSession *session, KsPainting *painting) {
  KsPaintingCanvas *self = g_object_new(KS_TYPE_PAINTING_CANVAS, "focusable", TRUE, NULL);
  self->session = g_object_ref(session);
  self->painting = g_object_ref(painting);
  KS_FOLLOW(painting, "changed", gtk_widget_queue_draw, self);
  KS_FOLLOW(session, "data-changed", follow_data, self);
  KS_FOLLOW(ks_session_get_highlights(session), "hover-changed", gtk_widget_queue_draw, self);
  KS_FOLLOW(ks_session_get_highlights(session), "selection-changed", gtk_widget_queue_draw, self);
  KS_FOLLOW(adw_style_manager_get_default(), "notify::dark", gtk_widget_queue_draw, self);
  follow_data(self);
  return GTK_WIDGET(self);
}

KsBrush *ks_painting_canvas_get_brush(KsPaintingCanvas *self) {
  return &self->brush;
}

static void ks_painting_canvas_finalize(GObject *object) {
  KsPaintingCanvas *self = KS_PAINTING_CANVAS(object);
  g_object_unref(self->session);
  g_object_unref(self->painting);
  g_hash_table_unref(self->shown);
  G_OBJECT_CLASS(ks_painting_canvas_parent_class)->finalize(object);
}

static void ks_painting_canvas_class_init(KsPaintingCanvasClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_painting_canvas_finalize;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "painting");
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void ks_painting_canvas_init(KsPaintingCanvas *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  self->brush = (KsBrush){0, 0.08};
  self->shown = g_hash_table_new(NULL, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
  gtk_widget_set_cursor_from_name(widget, "crosshair");
  ks_widget_set_accessible_name(widget, "Canvas");
  GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
  GtkEventController *motion = gtk_event_controller_motion_new();
  KS_FOLLOW(drag, "drag-begin", on_drag_begin, self);
  KS_FOLLOW(drag, "drag-update", on_drag_update, self);
  KS_FOLLOW(motion, "motion", on_motion, self);
  KS_FOLLOW(motion, "leave", on_leave, self);
  gtk_widget_add_controller(widget, drag);
  gtk_widget_add_controller(widget, motion);
}
