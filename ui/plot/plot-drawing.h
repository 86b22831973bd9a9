/* Draws a plot, on the screen and in every exported figure, and finds the points drawn. */
#pragma once

#include "ui/plot/plot.h"

/* Draws it from the origin, on whatever background is there. */
void ks_plot_draw(const KsPlot *plot, cairo_t *cr);

/* Draws one point enlarged and ringed. */
void ks_plot_draw_highlight(const KsPlot *plot, gsize point, cairo_t *cr);

/* How far from its point a highlight may extend. */
double ks_plot_get_highlight_reach(const KsPlot *plot);

/* The shown point closest to a place on the canvas and within reach of a pointer, or -1. */
gssize ks_plot_pick(const KsPlot *plot, double x, double y);

/* The same among the added rows. */
gssize ks_plot_pick_added(const KsPlot *plot, double x, double y);
