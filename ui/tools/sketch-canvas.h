/* The square that a sketch is painted on. It also shows which of its points the session holds out,
 * has selected and is hovering over. */
#pragma once

#include "ui/study/session.h"
#include "ui/study/sketch.h"

#include <gtk/gtk.h>

/* In place of a class. */
#define KS_BRUSH_ERASER KS_SKETCH_CLASSES

typedef struct {
  guint class_index;
  double radius; /* As a share of the square's side. */
} KsBrush;

#define KS_TYPE_SKETCH_CANVAS (ks_sketch_canvas_get_type())
G_DECLARE_FINAL_TYPE(KsSketchCanvas, ks_sketch_canvas, KS, SKETCH_CANVAS, GtkDrawingArea)

GtkWidget *ks_sketch_canvas_new(KsSession *session, KsSketch *sketch);

/* Its brush, for the caller to change. */
KsBrush *ks_sketch_canvas_get_brush(KsSketchCanvas *self);

/* Draws a class's marker as the plots do. */
void ks_sketch_draw_marker(guint class_index, gboolean hollow, double opacity, KsPoint at,
                           double radius, cairo_t *cr);
