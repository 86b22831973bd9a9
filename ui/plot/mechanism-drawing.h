/* Drawing a plot's mechanism: one part under the points, and one over them. */
#pragma once

#include "ui/plot/plot.h"

/* Returns the opacity that the points should then have. */
double ks_mechanism_draw_under(const KsPlot *plot, cairo_t *cr);
void ks_mechanism_draw_over(const KsPlot *plot, cairo_t *cr);
