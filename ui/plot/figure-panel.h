/* One panel of a figure: its title, its scores and its plot. */
#pragma once

#include "ui/plot/figure-parts.h"

/* The height that a panel's text takes above its plot. */
double ks_figure_measure_heading(const KsFigure *figure, double width);

/* Draws the panel at the origin. The figure has an appearance, and the panel a colouring. */
void ks_figure_draw_panel(const KsFigure *figure, gsize index, double width, double height,
                          cairo_t *cr);
