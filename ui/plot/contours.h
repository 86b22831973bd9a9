/* Lines around the densest parts of each class. */
#pragma once

#include "ui/plot/plot.h"

/* Of a Gaussian kernel estimate: the bold line holds half of a class, and the thin one 85%. */
void ks_contours_draw(const KsPlot *plot, cairo_t *cr);

/* A square of values, row by row, centred among the positions. */
typedef struct {
  const float *values;
  int side;
  double span;
} KsField;

/* Adds its line at one level to the path, by marching squares. */
void ks_level_trace(KsField field, float level, KsMapping mapping, cairo_t *cr);
