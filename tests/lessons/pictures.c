#include "tests/lessons/pictures.h"

#include <math.h>

/* Over the points of one class, or of all when that is negative, and not divided by their count. */
static double sum_products(const KsSnapshot *a, gsize a_axis, const KsSnapshot *b, gsize b_axis,
                           gsize begin, gsize end, int label) {
  double sum_a = 0, sum_b = 0, products = 0, count = 0;
  for (gsize i = begin; i < end; i++) {
    if (label >= 0 && a->problem->labels->classes[i] != label)
      continue;
    double x = ks_dense_row(a->coordinates, i)[a_axis], y = ks_dense_row(b->coordinates, i)[b_axis];
    sum_a += x;
    sum_b += y;
    products += x * y;
    count++;
  }
  return products - sum_a * sum_b / count;
}

static double sum_squares(const KsSnapshot *snapshot, gsize begin, gsize end, int label) {
  double sum = 0;
  for (gsize axis = 0; axis < snapshot->coordinates->columns; axis++)
    sum += sum_products(snapshot, axis, snapshot, axis, begin, end, label);
  return sum;
}

double ks_picture_measure_variance(const KsSnapshot *snapshot, gsize begin, gsize end) {
  return sum_squares(snapshot, begin, end, -1) / (double)(end - begin);
}

double ks_picture_measure_within(const KsSnapshot *snapshot) {
  gsize rows = snapshot->problem->train->rows;
  double within = 0;
  for (gsize label = 0; label < snapshot->problem->labels->class_count; label++)
    within += sum_squares(snapshot, 0, rows, (int)label);
  return within / sum_squares(snapshot, 0, rows, -1);
}

double ks_picture_measure_disparity(const KsSnapshot *a, const KsSnapshot *b) {
  gsize rows = a->coordinates->rows;
  double m[2][2];
  for (gsize i = 0; i < 2; i++)
    for (gsize j = 0; j < 2; j++)
      m[i][j] = sum_products(a, i, b, j, 0, rows, -1);
  /* The best turn, without and with a mirror. */
  double match = fmax(hypot(m[0][0] + m[1][1], m[0][1] - m[1][0]),
                      hypot(m[0][0] - m[1][1], m[0][1] + m[1][0]));
  return 1 - match * match / (sum_squares(a, 0, rows, -1) * sum_squares(b, 0, rows, -1));
}
