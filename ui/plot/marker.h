/* The shapes that stand for points. */
#pragma once

#include "ui/plot/palette.h"

/* Seven shapes against ten colours give seventy classes a look each. Shape 0 is the circle. */
#define KS_SHAPE_COUNT 7

/* No shape reaches further than this many radii from its centre. */
#define KS_MARKER_REACH 1.5

typedef struct {
  KsColour colour;
  guint shape;
} KsMarker;

/* Draws a shape of about a circle's area in the current source. Held-out rows are hollow. */
void ks_marker_draw(guint shape, gboolean hollow, double x, double y, double radius, cairo_t *cr);
