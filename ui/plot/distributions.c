#include "ui/plot/distributions.h"

#include "datasets/groups/features.h"
#include "ui/plot/palette.h"
#include <math.h>

#define BINS 22
/* Of each side. More would slow the scrolling, and not change the picture. */
#define MOST_SAMPLED 600

/* Returns how many it wrote. */
static gsize sample(const KsMarkers *markers, const KsMarkerRow *row, gboolean own, float *values) {
  const KsLabels *labels = markers->comparison.labels;
  gsize size = 0, count = 0;
  for (gsize point = 0; point < labels->count; point++)
    size += labels->classes[point] >= 0 && (labels->classes[point] == (gint32)row->group) == own;
  for (gsize point = 0, step = size / MOST_SAMPLED + 1, wait = 0; point < labels->count; point++)
    if (labels->classes[point] >= 0 && (labels->classes[point] == (gint32)row->group) == own &&
        wait-- == 0) {
      values[count++] = ks_feature_get(markers->prepared, point, row->feature);
      wait = step - 1;
    }
  return count;
}

void ks_distributions_draw(const KsMarkers *markers, const KsMarkerRow *row, double width,
                           double height, gboolean dark, cairo_t *cr) {
  float values[2][MOST_SAMPLED + 1], low = INFINITY, high = -INFINITY;
  gsize counts[2];
  for (int side = 0; side < 2; side++) {
    counts[side] = sample(markers, row, side == 0, values[side]);
    for (gsize i = 0; i < counts[side]; i++) {
      low = fminf(low, values[side][i]);
      high = fmaxf(high, values[side][i]);
    }
  }
  for (int side = 0; side < 2; side++) {
    double bins[BINS] = {0}, most = 1;
    for (gsize i = 0; i < counts[side]; i++) {
      double position = high > low ? ((double)values[side][i] - low) / ((double)high - low) : 0;
      most = fmax(most, ++bins[(int)fmin(position * BINS, BINS - 1)]);
    }
    /* The root keeps a long tail visible beside a tall bar of zeros. */
    for (int bin = 0; bin < BINS; bin++)
      cairo_rectangle(cr, bin * width / BINS, round(height / 2), width / BINS - 0.5,
                      (side ? 1 : -1) * sqrt(bins[bin] / most) * (height / 2 - 2));
    ks_colour_use(side ? ks_palette_neutral(dark) : ks_palette_class(0, dark), 1, cr);
    cairo_fill(cr);
  }
}
