/* Points that coincide, and so would pass for one. */
#pragma once

#include "ui/plot/plot.h"

typedef struct {
  KsPoint at; /* In the plot. */
  guint32 count;
} KsHeap;

/* The heaps in view that hold enough of its points to mention: an array of KsHeap.
 */
GArray *ks_heaps_find(const KsPlot *plot);

/* Writes each one's count beside it, where there is room. */
void ks_heaps_draw(const KsPlot *plot, cairo_t *cr);
