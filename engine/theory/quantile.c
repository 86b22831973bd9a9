#include "engine/theory/quantile.h"

double ks_quantile(const double *sorted, gsize count, double share) {
  double place = share * (double)(count - 1);
  gsize below = (gsize)place, above = MIN(below + 1, count - 1);
  return sorted[below] + (place - (double)below) * (sorted[above] - sorted[below]);
}
