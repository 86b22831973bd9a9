/* Selecting the points of a plot by a box or a lasso, and combining selections. */
#pragma once

#include "ui/plot/plot.h"
#include "ui/plot/selection.h"

/* The shown points inside a closed outline on the canvas. What it winds round twice is inside. */
KsSelection *ks_region_select(const KsPlot *plot, const KsPoint *outline, gsize corners);

/* Draws the outline as a rubber band. */
void ks_region_draw(const KsPoint *outline, gsize corners, gboolean dark, cairo_t *cr);

typedef enum { KS_COMBINE_REPLACE, KS_COMBINE_ADD, KS_COMBINE_SUBTRACT } KsCombine;

/* What `old` becomes. Any of the three may be NULL, for no points. */
KsSelection *ks_selection_combine(const KsSelection *old, const KsSelection *picked, KsCombine how);
