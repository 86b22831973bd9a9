/* A plot's points, as markers or, where there are too many to tell apart, as their density. */
#pragma once

#include "ui/plot/plot.h"

/* More than this many in view are shaded by density. */
#define KS_POINTS_MOST_MARKERS 50000

/* Draws either the dimmed points or the others. */
void ks_points_draw(const KsPlot *plot, gboolean dimmed, cairo_t *cr);

/* A draft takes one point from each block of this many. 1 if it would take them all. */
gsize ks_points_get_draft_step(const KsPlot *plot);

/* The point that it takes from a whole block. Rows may repeat a pattern, so the place varies. */
static inline gsize ks_points_sample(gsize block, gsize step) {
  guint32 mixed = (guint32)block * 0x9e3779b1U;
  mixed = (mixed ^ mixed >> 15) * 0x85ebca6bU;
  return block * step + (gsize)((guint64)mixed * step >> 32);
}
