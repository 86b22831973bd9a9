/* The small key in the corner of a plot that has colours of its own. */
#pragma once

#include "ui/plot/plot.h"

void ks_own_key_draw(const KsPlot *plot, cairo_t *cr);

/* Whether its classes are too many to list, and so need their names on the plot. */
gboolean ks_own_key_needs_names(const KsPlot *plot);
