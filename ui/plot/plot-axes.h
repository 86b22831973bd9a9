/* A scatter plot's two axes, with their names and a scale bar or ticks. */
#pragma once

#include "ui/plot/plot.h"

/* With ticks, the names reach this far outside the plot, left and below. */
#define KS_PLOT_TICK_ROOM 14.0

void ks_plot_draw_axes(const KsPlot *plot, cairo_t *cr);
