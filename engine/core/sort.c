#include "engine/core/sort.h"

#include <stdlib.h>

static int compare_doubles(const void *a, const void *b) {
  double first = *(const double *)a, second = *(const double *)b;
  return (first > second) - (first < second);
}

void ks_sort_doubles(double *values, gsize count) {
  qsort(values, count, sizeof *values, compare_doubles);
}

static int compare_floats(const void *a, const void *b) {
  float first = *(const float *)a, second = *(const float *)b;
  return (first > second) - (first < second);
}

void ks_sort_floats(float *values, gsize count) {
  qsort(values, count, sizeof *values, compare_floats);
}
