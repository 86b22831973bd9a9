#include "tests/lessons/pictures.h"

#include <math.h>

/* Over the points of one class, or of all when that is negative, and not divided by their count. */
static double sum_products(const KsEmbedding *a, gsize a_axis, const KsEmbedding *b, gsize b_axis,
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

static double sum_squares(const KsEmbedding *embedding, gsize begin, gsize end, int label) {
  double sum = 0;
  for (gsize axis = 0; axis < embedding->coordinates->columns; axis++)
    sum += sum_products(embedding, axis, embedding, axis, begin, end, label);
  return sum;
}

double ks_picture_measure_variance(const KsEmbedding *embedding, gsize begin, gsize end) {
  return sum_squares(embedding, begin, end, -1) / (double)(end - begin);
}

double ks_picture_measure_within(const KsEmbedding *embedding) {
  gsize rows = embedding->problem->train->rows;
  double within = 0;
  for (gsize label = 0; label < embedding->problem->labels->class_count; label++)
    within += sum_squares(embedding, 0, rows, (int)label);
  return within / sum_squares(embedding, 0, rows, -1);
}

double ks_picture_measure_disparity(const KsEmbedding *a, const KsEmbedding *b) {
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

double ks_picture_correlate(const KsDense *a, gsize a_column, const KsDense *b, gsize b_column) {
  double n = (double)a->rows, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
  for (gsize i = 0; i < a->rows; i++) {
    double p = ks_dense_row(a, i)[a_column], q = ks_dense_row(b, i)[b_column];
    x += p;
    y += q;
    xx += p * p;
    yy += q * q;
    xy += p * q;
  }
  return fabs(n * xy - x * y) / sqrt((n * xx - x * x) * (n * yy - y * y));
}

static double measure_distance(const KsEmbedding *picture, gsize a, gsize b) {
  const double *p = ks_dense_row(picture->coordinates, a);
  const double *q = ks_dense_row(picture->coordinates, b);
  return hypot(p[0] - q[0], p[1] - q[1]);
}

double ks_picture_measure_classes(const KsEmbedding *picture, gint32 a, gint32 b) {
  const KsLabels *labels = picture->problem->train_labels;
  double sum = 0, pairs = 0;
  for (gsize i = 0; i < labels->count; i++)
    for (gsize j = 0; j < labels->count; j++)
      if (labels->classes[i] == a - 1 && labels->classes[j] == b - 1) {
        sum += pow(measure_distance(picture, i, j), 2);
        pairs++;
      }
  return sqrt(sum / pairs);
}

static double measure_mean_distance(const KsEmbedding *picture) {
  gsize rows = picture->problem->train->rows;
  double sum = 0;
  for (gsize i = 0; i < rows; i++)
    for (gsize j = 0; j < i; j++)
      sum += measure_distance(picture, i, j);
  return 2 * sum / (double)(rows * (rows - 1));
}

double ks_picture_measure_spacing(const KsEmbedding *picture) {
  gsize rows = picture->problem->train->rows;
  double sum = 0;
  for (gsize i = 0; i < rows; i++) {
    double nearest = INFINITY;
    for (gsize j = 0; j < rows; j++)
      if (j != i)
        nearest = fmin(nearest, measure_distance(picture, i, j));
    sum += nearest;
  }
  return sum / (double)rows / measure_mean_distance(picture);
}

static void mark_clump(const KsEmbedding *picture, gsize point, double reach, gboolean *marked) {
  marked[point] = TRUE;
  for (gsize i = 0; i < picture->problem->train->rows; i++)
    if (!marked[i] && measure_distance(picture, point, i) < reach)
      mark_clump(picture, i, reach, marked);
}

gsize ks_picture_count_clumps(const KsEmbedding *picture, double share) {
  gsize rows = picture->problem->train->rows, count = 0;
  g_autofree gboolean *marked = g_new0(gboolean, rows);
  double reach = share * measure_mean_distance(picture);
  for (gsize i = 0; i < rows; i++)
    if (!marked[i]) {
      mark_clump(picture, i, reach, marked);
      count++;
    }
  return count;
}
