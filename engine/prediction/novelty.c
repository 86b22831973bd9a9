#include "engine/prediction/novelty.h"

#include "engine/core/random.h"
#include "engine/core/sort.h"
#include "engine/routines/algebra/products.h"
#include "engine/routines/neighbours/neighbours.h"
#include "engine/routines/spectral/principal.h"

#include <math.h>

#define MOST_AXES 10
/* With more axes for so few rows, the training rows would lie much closer to them than new ones. */
#define ROWS_AN_AXIS 5
#define SAMPLED_ROWS 2000
#define QUANTILE 0.99
#define ALLOWANCE 1.5
/* Of the rows' whole spread: no deviation or limit is taken to be less. */
#define LEAST_SHARE 0.05

enum { ALONG, AWAY, NEAREST, MEASURES };

static double measure_square(KsRow row, const KsDense *mean, double mean_square) {
  double sum = mean_square;
  for (gsize k = 0; k < row.count; k++)
    sum += row.values[k] * (row.values[k] - 2 * mean->values[ks_row_column(row, k)]);
  return sum;
}

/* A row of measures for each row. `rank` is 2 for training rows, which find themselves first. */
static KsDense *measure(KsContext *context, const KsModel *model, const KsMatrix *rows,
                        gsize rank) {
  const KsDense *mean = ks_model_get_dense(model, "usual_mean");
  const KsDense *deviations = ks_model_get_dense(model, "usual_deviations");
  const KsMatrix *train = ks_model_get_matrix(model, KS_MODEL_ROWS);
  g_autoptr(KsDense) scores =
      ks_multiply(context, rows, mean, ks_model_get_dense(model, "usual_axes"));
  g_autoptr(KsNeighbours) neighbours =
      scores && train ? ks_neighbours_get(context, rows, train, KS_METRIC_EUCLIDEAN, rank) : NULL;
  if (!scores || (train && !neighbours))
    return NULL;
  double mean_square = 0;
  for (gsize k = 0; k < mean->columns; k++)
    mean_square += mean->values[k] * mean->values[k];
  KsDense *measures = ks_dense_new(rows->rows, MEASURES);
  for (gsize i = 0; i < rows->rows; i++) {
    double along = 0, away = measure_square(ks_matrix_row(rows, i), mean, mean_square);
    for (gsize k = 0; k < scores->columns; k++) {
      along += pow(ks_dense_row(scores, i)[k] / deviations->values[k], 2);
      away -= pow(ks_dense_row(scores, i)[k], 2);
    }
    double *out = ks_dense_row(measures, i);
    out[ALONG] = sqrt(along);
    out[AWAY] = sqrt(fmax(away, 0));
    if (neighbours)
      out[NEAREST] = sqrtf(ks_neighbours_of(neighbours, i)[neighbours->count - 1].squared_distance);
  }
  return measures;
}

static double find_quantile(const KsDense *measures, gsize column) {
  g_autofree float *values = g_new(float, measures->rows);
  for (gsize i = 0; i < measures->rows; i++)
    values[i] = (float)ks_dense_row(measures, i)[column];
  ks_sort_floats(values, measures->rows);
  return values[(gsize)(QUANTILE * (double)measures->rows)];
}

gboolean ks_novelty_learn(KsContext *context, const KsMatrix *train, KsModel *model) {
  gsize count = CLAMP(train->rows / ROWS_AN_AXIS, 1, MIN(MOST_AXES, train->columns));
  g_autoptr(KsPrincipal) principal = ks_principal_get(context, train, count);
  if (!principal)
    return FALSE;
  double least = LEAST_SHARE * sqrt(principal->total_variance);
  g_autoptr(KsDense) deviations = ks_dense_new(1, count);
  for (gsize k = 0; k < count; k++)
    deviations->values[k] = fmax(sqrt(principal->variances->values[k]), least);
  ks_model_add_dense(model, "usual_mean", principal->mean);
  ks_model_add_dense(model, "usual_axes", principal->directions);
  ks_model_add_dense(model, "usual_deviations", deviations);

  gsize sampled = MIN(train->rows, SAMPLED_ROWS);
  KsRandom random = ks_random_new(0, "usual rows", 0);
  g_autofree guint32 *picks = ks_random_sample(&random, train->rows, sampled);
  g_autoptr(KsMatrix) sample = ks_matrix_select_rows(train, picks, sampled);
  g_autoptr(KsDense) measures = measure(context, model, sample, 2);
  g_autoptr(KsDense) limits = ks_dense_new(1, MEASURES);
  for (gsize k = 0; measures && k < MEASURES; k++)
    limits->values[k] = fmax(ALLOWANCE * find_quantile(measures, k), k == ALONG ? 0 : least);
  ks_model_add_dense(model, "usual_limits", limits);
  return measures != NULL;
}

gboolean ks_novelty_check(const KsModel *model, GError **error) {
  const KsDense *axes =
      ks_model_expect_dense(model, "usual_axes", model->features, KS_ANY_SIZE, error);
  return axes && ks_model_expect_dense(model, "usual_mean", 1, model->features, error) &&
         ks_model_expect_dense(model, "usual_deviations", 1, axes->columns, error) &&
         ks_model_expect_dense(model, "usual_limits", 1, MEASURES, error) &&
         (!ks_model_get_matrix(model, KS_MODEL_ROWS) ||
          ks_model_expect_rows(model, KS_MODEL_ROWS, error));
}

gboolean ks_novelty_flag(KsContext *context, const KsModel *model, const KsMatrix *rows,
                         guint8 *flags) {
  const double *limits = ks_model_get_dense(model, "usual_limits")->values;
  g_autoptr(KsDense) measures = measure(context, model, rows, 1);
  for (gsize i = 0; measures && i < rows->rows; i++)
    for (gsize k = 0; k < MEASURES; k++)
      flags[i] |= !(ks_dense_row(measures, i)[k] <= limits[k]);
  return measures != NULL;
}
