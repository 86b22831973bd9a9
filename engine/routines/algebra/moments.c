#include "engine/routines/algebra/moments.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/routines/algebra/chunk-sums.h"
#include "engine/routines/algebra/products-simd.h"
#include "engine/routines/algebra/products.h"

#include <cblas.h>

#define SQUARED_ROWS 256
#define FEW_FEATURES 1024
#define STRIPE_ROWS 48
/* Rows with fewer than one entry in this many are quicker to multiply entry by entry. */
#define THIN_SHARE 5
#define THIN_ROWS 4096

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

typedef struct {
  const KsMatrix *data;
  const KsDense *centred; /* The rows of this pass written out, unless they are mostly zeros. */
  gsize first, count;
  KsDense *sum;
} Pass;

/* Each chunk owns some rows of the sum, which so stay in its core's cache. */
static void add_sparse_stripe(gsize begin, gsize end, gpointer data) {
  const Pass *pass = data;
  for (gsize i = pass->first; i < pass->first + pass->count; i++) {
    KsRow row = ks_matrix_row(pass->data, i);
    if (!row.indices) /* A sparse matrix with no entries has none. */
      continue;
    for (gsize a = ks_row_find_entry(row, begin); a < row.count && row.indices[a] < end; a++) {
      double *sums = ks_dense_row(pass->sum, row.indices[a]), value = row.values[a];
      for (gsize b = a; b < row.count; b++)
        sums[row.indices[b]] += value * row.values[b];
    }
  }
}

static void add_dense_stripe(gsize begin, gsize end, gpointer data) {
  const Pass *pass = data;
  int width = (int)pass->sum->columns;
  const double *from = pass->centred->values + begin;
  cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, (int)(end - begin), width - (int)begin,
              (int)pass->count, 1, from, width, from, width, 1,
              ks_dense_row(pass->sum, begin) + begin, width);
}

/* The upper triangle, for more features than let each chunk have a sum of its own. */
static gboolean add_in_stripes(KsContext *context, const KsMatrix *data, const KsDense *mean,
                               KsDense *sum) {
  gsize width = data->columns;
  gboolean is_thin = ks_matrix_count_entries(data) * THIN_SHARE < data->rows * width;
  gsize height = is_thin ? THIN_ROWS : SQUARED_ROWS;
  g_autoptr(KsDense) panel = ks_dense_new(is_thin ? 0 : height, width);
  g_autofree float *row = g_new(float, width);
  for (gsize first = 0; first < data->rows; first += height) {
    Pass pass = {data, panel, first, MIN(height, data->rows - first), sum};
    for (gsize i = 0; !is_thin && i < pass.count; i++) {
      ks_matrix_read_row(data, first + i, row);
      for (gsize k = 0; k < width; k++)
        ks_dense_row(panel, i)[k] = row[k] - mean->values[k];
    }
    if (!ks_parallel_for(context, width, STRIPE_ROWS,
                         is_thin ? add_sparse_stripe : add_dense_stripe, &pass))
      return FALSE;
  }
  if (is_thin)
    cblas_dsyr(CblasRowMajor, CblasUpper, (int)width, -(double)data->rows, mean->values, 1,
               sum->values, (int)width);
  return TRUE;
}

static gpointer build_scatter_matrix(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const KsMatrix *data = arguments;
  g_autoptr(KsDense) mean = ks_column_means(context, data);
  g_autoptr(KsDense) sum = ks_dense_new(data->columns, data->columns);
  if (!mean)
    return NULL;
  if (ks_matrix_is_sparse(data) || data->columns > FEW_FEATURES
          ? !add_in_stripes(context, data, mean, sum)
          : !ks_sum_chunks(context, data->rows, MAX(KS_PANEL_VALUES / data->columns, SQUARED_ROWS),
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
  return ks_stage_get(context, &stage, data, "%u", data->id);
}

double ks_mean_squared_distance(const KsMatrix *rows, gsize row, const KsMatrix *train) {
  const float *squares = ks_matrix_row(rows->distances, rows->places[row]).values;
  double sum = 0;
  for (gsize j = 0; j < train->rows; j++)
    sum += squares[train->places[j]];
  return sum / (double)train->rows;
}

static void add_squares(gsize begin, gsize end, gconstpointer data, double *sum) {
  const Centred *centred = data;
  const double *mean = centred->mean->values;
  if (centred->data->distances) {
    for (gsize i = begin; i < end; i++)
      *sum += ks_mean_squared_distance(centred->data, i, centred->data) / 2;
    return;
  }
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
