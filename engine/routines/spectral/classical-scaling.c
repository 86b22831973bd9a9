#include "engine/routines/spectral/classical-scaling.h"

#include "engine/core/problem.h"
#include "engine/routines/algebra/eigen.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/algebra/products.h"

#include <math.h>

#define TOLERANCE 1e-6
#define ROUGH_TOLERANCE 0.05
/* Of the trace. The distances are in single precision. */
#define RESOLUTION 1e-7

typedef struct {
  const KsMatrix *squares;
  const guint32 *places;
  gsize training;
  double sign;
} Gram;

/* −½D²V, from every row of the table to the training rows. */
static KsDense *multiply_table(KsContext *context, const Gram *gram, const KsDense *vectors) {
  g_autoptr(KsDense) spread = ks_dense_new(gram->squares->rows, vectors->columns);
  for (gsize i = 0; i < gram->training; i++)
    for (gsize k = 0; k < vectors->columns; k++)
      ks_dense_row(spread, gram->places[i])[k] = -0.5 * ks_dense_row(vectors, i)[k];
  return ks_multiply(context, gram->squares, NULL, spread);
}

/* ±(−½HD²H)V. */
static KsDense *multiply(KsContext *context, gconstpointer data, const KsDense *vectors) {
  const Gram *gram = data;
  g_autoptr(KsDense) centred = ks_dense_copy(vectors);
  ks_narrow_centre(centred);
  g_autoptr(KsDense) all = multiply_table(context, gram, centred);
  if (!all)
    return NULL;
  KsDense *product = ks_dense_select_rows(all, gram->places, gram->training);
  ks_narrow_centre(product);
  ks_narrow_scale(product, gram->sign);
  return product;
}

static double measure_trace(const Gram *gram) {
  double sum = 0;
  for (gsize i = 0; i < gram->training; i++)
    for (gsize j = 0; j < gram->training; j++)
      sum += ks_matrix_row(gram->squares, gram->places[i]).values[gram->places[j]];
  return sum / (double)(2 * gram->training);
}

static KsMatrix *take_rows(const Gram *gram, const KsDense *scores, gsize first, gsize count) {
  KsMatrix *rows = ks_matrix_new(count, scores->columns);
  rows->distances = ks_shared_ref(gram->squares);
  rows->places = g_new0(guint32, count + 1);
  for (gsize i = 0; i < count; i++) {
    rows->places[i] = gram->places[first + i];
    for (gsize k = 0; k < scores->columns; k++)
      rows->values[i * scores->columns + k] = (float)ks_dense_row(scores, rows->places[i])[k];
  }
  return rows;
}

static void clear_scaled(gpointer data) {
  ks_shared_unref(((KsScaled *)data)->train);
  ks_shared_unref(((KsScaled *)data)->test);
}

KsScaled *ks_classical_scaling(KsContext *context, const KsMatrix *squares, const guint32 *places,
                               gsize training, gsize count) {
  Gram gram = {squares, places, training, 1}, negated = {squares, places, training, -1};
  double noise = RESOLUTION * measure_trace(&gram);
  g_autoptr(KsEigen) leading =
      ks_eigen_leading(context, &(KsOperator){training, multiply, &gram, noise},
                       (KsEigenRequest){KS_SCALING_AXES, TOLERANCE, NULL});
  if (!leading)
    return NULL;
  const double *values = leading->values->values;
  g_autoptr(KsEigen) least = ks_eigen_leading(
      context, &(KsOperator){training, multiply, &negated, MAX(noise, 1e-4 * values[0])},
      (KsEigenRequest){1, ROUGH_TOLERANCE, NULL});
  gsize axes = 1;
  while (axes < leading->values->columns && values[axes] > noise)
    axes++;
  g_autoptr(KsDense) weights = ks_narrow_columns(leading->vectors, 0, axes);
  ks_narrow_centre(weights);
  for (gsize k = 0; k < axes; k++)
    ks_narrow_scale_column(weights, k, values[k] > 0 ? 1 / sqrt(values[k]) : 0);
  g_autoptr(KsDense) scores = least ? multiply_table(context, &gram, weights) : NULL;
  if (!scores)
    return NULL;
  g_autoptr(KsDense) trained = ks_dense_select_rows(scores, places, training);
  g_autoptr(KsDense) mean = ks_narrow_means(trained);
  ks_narrow_subtract(scores, mean);
  KsScaled *scaled = ks_shared_new(sizeof *scaled, clear_scaled);
  *scaled = (KsScaled){take_rows(&gram, scores, 0, training),
                       take_rows(&gram, scores, training, count - training),
                       values[0] > 0 ? MAX(least->values->values[0], 0) / values[0] : 0};
  return scaled;
}
