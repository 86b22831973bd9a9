/* Points that pile up, drawn as each pixel's mean colour in a tone that rises with their number.
 * The order in which they are added makes no difference. */
#pragma once

#include "ui/plot/palette.h"

/* Sums of blue, green, red and one. */
typedef float KsDensityCell __attribute__((vector_size(4 * sizeof(float))));

typedef struct {
  int width, height;
  KsDensityCell *cells;
} KsDensity;

typedef struct {
  double radius;  /* Of a lone point, in pixels. */
  double opacity; /* Of a lone point. */
  KsColour ink;   /* The densest places lean towards it, */
  double depth;   /* by this share. */
} KsDensityStyle;

/* An empty picture of that many pixels. */
KsDensity ks_density_new(int width, int height);

/* What one point of a colour adds. */
static inline KsDensityCell ks_density_cell(KsColour colour) {
  return (KsDensityCell){(float)(colour & 0xff), (float)(colour >> 8 & 0xff),
                         (float)(colour >> 16 & 0xff), 1};
}

/* Adds a point, which may lie outside. */
static inline void ks_density_add(const KsDensity *density, KsDensityCell cell, float x, float y) {
  if (x >= 0 && y >= 0 && x < (float)density->width && y < (float)density->height)
    density->cells[(gssize)y * density->width + (gssize)x] += cell;
}

/* Paints the picture with its corner at the origin, `scale` pixels to the unit, and frees it. */
void ks_density_finish(KsDensity *density, KsDensityStyle style, double scale, cairo_t *cr);
