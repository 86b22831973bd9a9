#include "engine/routines/spectral/kernel-sample.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/core/strata.h"
#include "engine/routines/algebra/moments.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/spectral/kernel.h"
#include "engine/routines/spectral/principal.h"

#define GRAIN 4

static KsDense *get_sort_keys(KsContext *context, const KsProblem *problem) {
  const KsLabels *labels = problem->train_labels;
  if (labels->kind == KS_LABELS_NONE) {
    /* Two, which most panels have already found. */
    g_autoptr(KsPrincipal) principal = ks_principal_get(context, problem->train, 2);
    return principal ? ks_narrow_columns(principal->scores, 0, 1) : NULL;
  }
  KsDense *keys = ks_dense_new(labels->count, 1);
  for (gsize i = 0; i < labels->count; i++)
    keys->values[i] = ks_labels_get_value(labels, i);
  return keys;
}

static int compare_keys(gconstpointer a, gconstpointer b, gpointer data) {
  const double *keys = data;
  double first = keys[*(const guint32 *)a], second = keys[*(const guint32 *)b];
  return (first > second) - (first < second);
}

guint32 *ks_sample_sorted_rows(KsContext *context, const KsProblem *problem, gsize wanted,
                               gsize *count) {
  g_autoptr(KsDense) keys = get_sort_keys(context, problem);
  if (!keys)
    return NULL;
  KsRandom random = ks_random_new(problem->seed, "kernel sample", 0);
  g_autofree guint32 *order = ks_random_permutation(&random, keys->rows);
  g_qsort_with_data(order, (int)keys->rows, sizeof *order, compare_keys, keys->values);
  *count = MIN(wanted, keys->rows);
  guint32 *rows = g_new(guint32, *count);
  for (gsize i = 0; i < *count; i++)
    rows[i] = order[(2 * i + 1) * keys->rows / (2 * *count)];
  return rows;
}

KsDense *ks_sample_entries(const KsMatrix *square, KsChosen chosen) {
  KsDense *out = ks_dense_new(chosen.count, chosen.count);
  g_autofree float *row = g_new(float, square->columns);
  for (gsize i = 0; i < chosen.count; i++) {
    ks_matrix_read_row(square, chosen.rows[i], row);
    for (gsize j = 0; j < chosen.count; j++)
      ks_dense_row(out, i)[j] = row[chosen.rows[j]];
  }
  return out;
}

typedef struct {
  const KsMatrix *data;
  const guint32 *rows;
  KsDense *out;
} Measuring;

static void measure_rows(gsize begin, gsize end, gpointer data) {
  const Measuring *job = data;
  for (gsize i = begin; i < end; i++)
    for (gsize j = 0; j < i; j++)
      ks_dense_row(job->out, i)[j] = ks_dense_row(job->out, j)[i] =
          ks_matrix_squared_distance(job->data, job->rows[i], job->data, job->rows[j]);
}

KsDense *ks_sample_squared_distances(KsContext *context, const KsMatrix *data, KsChosen chosen) {
  g_autoptr(KsDense) out = ks_dense_new(chosen.count, chosen.count);
  return ks_parallel_for(context, chosen.count, GRAIN, measure_rows,
                         &(Measuring){data, chosen.rows, out})
             ? g_steal_pointer(&out)
             : NULL;
}

KsDense *ks_sample_exponential(KsFit *fit, double power, KsChosen chosen) {
  double sigma;
  KsDense *out = ks_fit_get_sigma(fit, &sigma)
                     ? ks_sample_squared_distances(fit->context, fit->data, chosen)
                     : NULL;
  for (gsize k = 0; out && k < chosen.count * chosen.count; k++)
    out->values[k] = exp(-pow(sqrt(out->values[k]) / sigma, power));
  return out;
}

KsDense *ks_sample_products(KsContext *context, const KsMatrix *data, const KsDense *centre,
                            KsChosen chosen) {
  g_autofree double *squares = g_new0(double, chosen.count);
  g_autofree float *row = g_new(float, data->columns);
  for (gsize i = 0; i < chosen.count; i++) {
    ks_matrix_read_row(data, chosen.rows[i], row);
    for (gsize k = 0; k < data->columns; k++) {
      double value = row[k] - (centre ? centre->values[k] : 0);
      squares[i] += value * value;
    }
  }
  KsDense *out = ks_sample_squared_distances(context, data, chosen);
  for (gsize i = 0; out && i < chosen.count; i++)
    for (gsize j = 0; j < chosen.count; j++)
      ks_dense_row(out, i)[j] = (squares[i] + squares[j] - ks_dense_row(out, i)[j]) / 2;
  return out;
}

KsDense *ks_sample_linear(KsFit *fit, KsChosen chosen) {
  g_autoptr(KsDense) mean = ks_column_means(fit->context, fit->data);
  return mean ? ks_sample_products(fit->context, fit->data, mean, chosen) : NULL;
}
