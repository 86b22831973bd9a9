#include "ui/plot/bulk.h"

#include <math.h>

#define FEWEST_POINTS 30
/* The bulk leaves out one point in this many at each end of each axis, and at least one. */
#define TRIM 100
/* How far outside the bulk the fence stands, as a share of its longer side. */
#define REACH 0.75

/* The value that `trimmed` others exceed, of every second one times `sign`. */
static double find_trimmed_end(const double *values, gsize count, gsize trimmed, double sign) {
  double greatest[KS_BULK_SAMPLE / TRIM + 1];
  for (gsize k = 0; k <= trimmed; k++)
    greatest[k] = -INFINITY;
  for (gsize i = 0; i < count; i++) {
    double value = sign * values[2 * i];
    gsize place = trimmed;
    if (value <= greatest[place])
      continue;
    for (; place > 0 && value > greatest[place - 1]; place--)
      greatest[place] = greatest[place - 1];
    greatest[place] = value;
  }
  return sign * greatest[trimmed];
}

KsBox ks_bulk_find_fence(const double *points, gsize count) {
  const KsBox endless = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
  if (count < FEWEST_POINTS)
    return endless;
  KsBox bulk;
  gsize trimmed = CLAMP(count / TRIM, 1, KS_BULK_SAMPLE / TRIM);
  for (int k = 0; k < 2; k++) {
    bulk.low[k] = find_trimmed_end(points + k, count, trimmed, -1);
    bulk.high[k] = find_trimmed_end(points + k, count, trimmed, 1);
  }
  double reach = REACH * ks_box_get_longer_side(&bulk);
  return reach > 0 ? (KsBox){{bulk.low[0] - reach, bulk.low[1] - reach},
                             {bulk.high[0] + reach, bulk.high[1] + reach}}
                   : endless;
}
