/* Grids of numbers as colours, with a key. */
#pragma once

#include "engine/core/dense.h"
#include "ui/plot/palette.h"

#define KS_HEAT_KEY_HEIGHT 22.0

typedef struct {
  double limit;       /* The value drawn strongest, or minus it. */
  gboolean diverging; /* Red above zero and blue below. Otherwise blue, by the value's root. */
} KsHeatScale;

KsColour ks_heat_colour(KsHeatScale scale, double value, gboolean dark);

/* Fills a box with a sharp-edged cell for each value. */
void ks_heat_draw(const KsDense *values, KsHeatScale scale, cairo_rectangle_t box, gboolean dark,
                  cairo_t *cr);

/* The scale as a bar between two words, across the top of a box. */
void ks_heat_draw_key(KsHeatScale scale, const char *low, const char *high, cairo_rectangle_t box,
                      gboolean dark, cairo_t *cr);
