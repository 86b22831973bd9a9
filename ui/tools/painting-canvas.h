/* The square that a painting is painted on. It also shows which of its points the session holds
 * out, has selected and is hovering over. */
#pragma once

#include "ui/study/painting.h"
#include "ui/study/session.h"

#include <gtk/gtk.h>

/* In place of a class. */
#define KS_BRUSH_ERASER KS_PAINTING_CLASSES

typedef struct {
  guint class_index;
  double radius; /* As a share of the square's side. */
} KsBrush;

#define KS_TYPE_PAINTING_CANVAS (ks_painting_canvas_get_type())
G_DECLARE_FINAL_TYPE(KsPaintingCanvas, ks_painting_canvas, KS, PAINTING_CANVAS, GtkDrawingArea)

GtkWidget *ks_painting_canvas_new(KsSession *session, KsPainting *painting);

/* Its brush, for the caller to change. */
KsBrush *ks_painting_canvas_get_brush(KsPaintingCanvas *self);

/* Draws a class's marker as the plots do. */
void ks_painting_draw_marker(guint class_index, gboolean hollow, double opacity, KsPoint at,
                             double radius, cairo_t *cr);
