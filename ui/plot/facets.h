/* One plot split into small multiples on shared axes. Each point is moved into its cell, so zoom,
 * hover and selection need know nothing of it. */
#pragma once

#include "ui/plot/plot.h"

/* The rest of a column's values share one more cell. */
#define KS_MAXIMUM_FACETS 24

/* A cell for each value of a column, or for each quarter of a numeric one. NULL if the name is
 * NULL, or no column's. */
KsFacets *ks_facets_new(const KsPrepared *prepared, const char *column);

/* The points in their cells; or `positions` again, if `facets` is NULL or of other points. */
KsPositions *ks_facets_arrange(const KsFacets *facets, const KsPositions *positions);

/* Draws the cells' frames and names, if the plot has any. */
void ks_facets_draw(const KsPlot *plot, cairo_t *cr);
