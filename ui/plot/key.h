/* The legend, drawn: beside a figure's panels, and as the window's colour bar. */
#pragma once

#include "ui/plot/added-points.h"
#include "ui/plot/colouring.h"

#define KS_COLOUR_BAR_HEIGHT 32

/* The ramp of a numeric colouring from the origin, with its ends written below, and its middle if
 * there is room. */
void ks_key_draw_colour_bar(const KsColouring *colouring, double width, gboolean dark, cairo_t *cr);

/* The whole legend from the origin, in as many columns as `height` needs. Returns its width.
 * `hidden` is a flag a group. It and `added` may be NULL. */
double ks_key_draw(const KsColouring *colouring, const guint8 *hidden, const KsAddedPoints *added,
                   double height, cairo_t *cr);
