/* Lines around the densest parts of each class. */
#pragma once

#include "ui/plot/plot.h"

/* Of a Gaussian kernel estimate: the bold line holds half of a class, and the thin one 85%. */
void ks_contours_draw(const KsPlot *plot, cairo_t *cr);
