#include "engine/routines/algebra/moments.h"

#include "engine/core/cache.h"
#include "engine/routines/algebra/chunk-sums.h"
#include "engine/routines/algebra/products-simd.h"
#include "engine/routines/algebra/products.h"

#include <cblas.h>

#define SQUARED_ROWS 256

typedef struct {
  const KsMatrix *data;
  const KsDense *mean;
} Centred;

static gpointer build_means(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const KsMatrix *data = arguments;
  g_autoptr(KsDense) ones = ks_dense_new(data->rows, 1);
  for (gsize i = 0; i < data->rows; i++)
    ones->values[i] = 1;
  g_autoptr(KsDense) sums = ks_multiply_transposed(context, data, NULL, ones);
  if (!sums)
    return NULL;
  KsDense *means = ks_dense_new(1, data->columns);
  for (gsize k = 0; k < data->columns; k++)
    means->values[k] = sums->values[k] / (double)data->rows;
  *bytes = ks_dense_size(means);
  return means;
}

KsDense *ks_column_means(KsContext *context, const KsMatrix *data) {
  static const KsStage stage = {"Centring", build_means};
  return ks_stage_get(context, &stage, data, "%u", data->id);
}

static void add_outer_products(gsize begin, gsize end, gconstpointer data, double *sum) {
  const Centred *centred = data;
  int columns = (int)centred->data->columns;
  g_autofree double *values = g_new(double, (end - begin) * columns);
  ks_read_centred_panel(centred->data, centred->mean, begin,
                        &(KsDense){end - begin, columns, values});
  cblas_dsyrk(CblasRowMajor, CblasUpper, CblasTrans, columns, (int)(end - begin), 1, values,
              columns, 1, sum, columns);
}

static gpointer build_scatter_matrix(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const KsMatrix *data = arguments;
  g_autoptr(KsDense) mean = ks_column_means(context, data);
  g_autoptr(KsDense) sum = ks_dense_new(data->columns, data->columns);
  if (!mean ||
      !ks_sum_chunks(context, data->rows, MAX(KS_PANEL_VALUES / data->columns, SQUARED_ROWS),
                     add_outer_products, &(Centred){data, mean}, sum))
    return NULL;
  for (gsize i = 0; i < sum->rows; i++)
    for (gsize j = 0; j < i; j++)
      ks_dense_row(sum, i)[j] = ks_dense_row(sum, j)[i];
  *bytes = ks_dense_size(sum);
  return g_steal_pointer(&sum);
}

KsDense *ks_scatter_matrix(KsContext *context, const KsMatrix *data) {
  static const KsStage stage = {"Measuring covariance", build_scatter_matrix};
  g_assert(!ks_matrix_is_sparse(data));
  return ks_stage_get(context, &stage, data, "%u", data->id);
}

static void add_squares(gsize begin, gsize end, gconstpointer data, double *sum) {
  const Centred *centred = data;
  const double *mean = centred->mean->values;
  if (!ks_matrix_is_sparse(centred->data)) {
    *sum += KS_SIMD(ks_rows_square)((KsCentredRows){ks_matrix_row(centred->data, begin).values,
                                                    end - begin, centred->data->columns, mean});
    return;
  }
  /* A sparse row starts as all zeros, and each entry takes the place of one. */
  double part = (double)(end - begin) * cblas_ddot((int)centred->data->columns, mean, 1, mean, 1);
  for (gsize i = begin; i < end; i++) {
    KsRow row = ks_matrix_row(centred->data, i);
    for (gsize entry = 0; entry < row.count; entry++) {
      double centre = mean[ks_row_column(row, entry)], offset = row.values[entry] - centre;
      part += offset * offset - centre * centre;
    }
  }
  *sum += part;
}

static gpointer build_scatter(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const KsMatrix *data = arguments;
  g_autoptr(KsDense) mean = ks_column_means(context, data);
  double sum = 0;
  if (!mean || !ks_sum_chunks(context, data->rows, ks_multiply_choose_grain(data, 1), add_squares,
                              &(Centred){data, mean}, &(KsDense){1, 1, &sum}))
    return NULL;
  *bytes = sizeof sum;
  double *scatter = ks_shared_new(*bytes, NULL);
  *scatter = sum;
  return scatter;
}

gboolean ks_total_scatter(KsContext *context, const KsMatrix *data, double *scatter) {
  static const KsStage stage = {"Centring", build_scatter};
  double *cached = ks_stage_get(context, &stage, data, "%u", data->id);
  if (!cached)
    return FALSE;
  *scatter = *cached;
  ks_shared_unref(cached);
  return TRUE;
}
