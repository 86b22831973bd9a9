/* A small chart of curves, points or bars against two labelled axes. */
#pragma once

#include "engine/core/dense.h"
#include "ui/plot/axis.h"

#include <cairo.h>

typedef enum {
  KS_SERIES_LINE,
  KS_SERIES_CURVE_WITH_POINTS,
  KS_SERIES_DASHED,
  KS_SERIES_POINTS,
  KS_SERIES_BARS,
  KS_SERIES_RULE,  /* An upright line at each x. */
  KS_SERIES_SPANS, /* A line from each even point to the next: an error bar. */
} KsSeriesKind;

/* For a series in the colour of text, in place of a class's. */
#define KS_SERIES_INK (-1)

typedef struct {
  KsSeriesKind kind;
  char *name; /* For the legend, or NULL. */
  int colour;
  gsize count;
  double *x, *y; /* A NaN leaves a gap. */
} KsSeries;

typedef struct {
  KsAxis x, y; /* It owns their titles. */
  GArray *series;
  GStrv row_names; /* Owned, or NULL. They stand at y = −1, −2 and so on, in place of numbers. */
  KsDense *heat;   /* Owned, or NULL. A square matrix, drawn in place of all else. */
} KsChart;
KS_DEFINE_SHARED(KsChart)

/* An empty chart. The titles are copied. */
KsChart *ks_chart_new(KsAxis x, KsAxis y);

/* Copies a series in. `x` may be NULL for 1, 2, 3 and so on, and `y` for a rule. */
void ks_chart_add(KsChart *chart, KsSeriesKind kind, const char *name, int colour, const double *x,
                  const double *y, gsize count);

KsChart *ks_chart_copy(const KsChart *chart);

/* Draws it from the origin, on whatever background is there. */
void ks_chart_draw(const KsChart *chart, double width, double height, gboolean dark, cairo_t *cr);
