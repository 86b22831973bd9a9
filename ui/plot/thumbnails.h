/* Rows drawn as their images, thinned so that none overlaps another. */
#pragma once

#include "ui/plot/plot.h"

/* The points that get one, as guint32, in view or not: panning changes nothing. */
GArray *ks_thumbnails_choose(const KsPlot *plot);

void ks_thumbnails_draw(const KsPlot *plot, cairo_t *cr);

/* The point whose thumbnail covers a place on the canvas, or -1. */
gssize ks_thumbnails_pick(const KsPlot *plot, double x, double y);
