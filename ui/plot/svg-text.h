/* Cairo writes glyphs to SVG as outlines. This keeps them as text, which can be searched and
 * edited. */
#pragma once

#include "ui/plot/palette.h"

#include <pango/pango.h>

/* From now on, text on the surface is appended to `elements` in place of being drawn. */
void ks_svg_collect_text(cairo_surface_t *surface, GString *elements);

typedef struct {
  double size, opacity, anchor_x, halo;
  KsColour colour, halo_colour;
  gboolean bold;
} KsSvgStyle;

/* Takes a layout whose corner is at (left, top). FALSE if the surface collects no text. */
gboolean ks_svg_take_text(PangoLayout *layout, KsSvgStyle style, double left, double top,
                          cairo_t *cr);
