#include "engine/theory/quantile.h"

#include <stdlib.h>

static int compare_values(const void *a, const void *b) {
  double left = *(const double *)a, right = *(const double *)b;
  return (left > right) - (left < right);
}

void ks_quantile_sort(double *values, gsize count) {
  qsort(values, count, sizeof *values, compare_values);
}

double ks_quantile(const double *sorted, gsize count, double share) {
  double place = share * (double)(count - 1);
  gsize below = (gsize)place, above = MIN(below + 1, count - 1);
  return sorted[below] + (place - (double)below) * (sorted[above] - sorted[below]);
}
