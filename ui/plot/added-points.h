/* Rows that were placed on a finished picture, drawn over it with a marker of their own. */
#pragma once

#include "datasets/models/new-rows.h"
#include "ui/plot/colouring.h"
#include "ui/plot/positions.h"

typedef struct {
  KsNewRows *rows;
  KsPoint *points; /* One a row. */
} KsAddedPoints;
KS_DEFINE_SHARED(KsAddedPoints)

KsAddedPoints *ks_added_points_new(const KsNewRows *rows, const KsPositions *positions);

/* Where and how they are drawn. */
typedef struct {
  KsMapping mapping;
  cairo_rectangle_t area; /* Those beyond it are drawn in to its edge, unless `zoomed`. */
  gboolean zoomed, dark;
  double radius;
  const KsColouring *labels; /* It gives a prediction its colour. May be NULL. */
} KsAddedStyle;

void ks_added_points_draw(const KsAddedPoints *added, const KsAddedStyle *style, cairo_t *cr);

/* The row closest to a place on the canvas and within a marker's reach, or -1. */
gssize ks_added_points_pick(const KsAddedPoints *added, const KsAddedStyle *style, double x,
                            double y);

/* An outlined diamond, crossed out if the row is unusual. */
void ks_added_marker_draw(KsColour colour, gboolean unusual, gboolean dark, KsPoint at,
                          double radius, cairo_t *cr);
