/* Colours for light and dark backgrounds. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* 0xRRGGBB. */
typedef guint32 KsColour;

#define KS_CLASS_COLOURS 10

/* A class's colour. They are told apart under the common colour-vision deficiencies. */
KsColour ks_palette_class(gsize class_index, gboolean dark);

typedef enum { KS_PALETTE_USUAL, KS_PALETTE_MUTED, KS_PALETTE_TABLEAU, KS_PALETTE_GREYS } KsPalette;

/* As a workspace names them, and NULL. */
extern const char *const ks_palette_names[];

/* A class's colour on paper. */
KsColour ks_palette_get_printed(KsPalette palette, gsize class_index);

/* The colour at `position`, from 0 to 1, on a ramp that rises evenly in lightness. */
KsColour ks_palette_ramp(double position, gboolean dark);

/* The grey of rows with no label. */
KsColour ks_palette_neutral(gboolean dark);

/* The colour of text and lines. */
KsColour ks_palette_ink(gboolean dark);

/* The background that plots are drawn on. */
KsColour ks_palette_paper(gboolean dark);

/* The colour `share` of the way from one to another. */
KsColour ks_colour_mix(KsColour from, KsColour to, double share);

/* The colour of a caution. */
KsColour ks_palette_warning(gboolean dark);

/* Makes it Cairo's source. */
void ks_colour_use(KsColour colour, double opacity, cairo_t *cr);
