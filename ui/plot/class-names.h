/* Class names written on the plot, each where its class is densest. */
#pragma once

#include "ui/plot/plot.h"

typedef struct {
  const char *text; /* Borrowed from the plot. */
  gsize group;
  KsColour colour;
  cairo_rectangle_t box;
} KsClassName;

/* Places the names of the classes in view within `area`, as KsClassName, largest class first.
 * A name that finds no free room near its class is left out. */
GArray *ks_class_names_place(const KsPlot *plot, cairo_rectangle_t area, cairo_t *cr);

void ks_class_names_draw(const KsPlot *plot, cairo_rectangle_t area, cairo_t *cr);
