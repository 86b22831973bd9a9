#include "engine/routines/products.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/routines/narrow.h"

#include <cblas.h>

/* Dense rows are centred in double, this many values at a time, so that offsets cost no digits. */
#define PANEL_VALUES 16384
#define CHUNK_PRODUCTS 1000000
/* Each chunk of a transposed product has its own sum; together they hold about this many values. */
#define PARTIAL_VALUES (1 << 22)

typedef struct {
  const KsMatrix *data;
  const KsDense *centre, *by;
  KsDense *out;
  gsize offset, grain;
} Product;

static gsize choose_grain(const KsMatrix *data, gsize width) {
  gsize entries = data->starts ? data->starts[data->rows] / MAX(data->rows, 1) : data->columns;
  return MAX(CHUNK_PRODUCTS / ((entries + 1) * (width + 4)), 8);
}

static void read_panel(const Product *product, gsize first, KsDense *panel) {
  for (gsize i = 0; i < panel->rows; i++) {
    const float *row = ks_matrix_row(product->data, first + i).values;
    double *out = ks_dense_row(panel, i);
    for (gsize k = 0; k < panel->columns; k++)
      out[k] = row[k] - (product->centre ? product->centre->values[k] : 0);
  }
}

/* Adds X M to `out`, or Xᵀ M if `transposed`, for a range of dense rows. */
static void add_dense(const Product *product, gsize begin, gsize end, gboolean transposed,
                      double *out) {
  gsize columns = product->data->columns, width = product->by->columns;
  gsize height = MAX(PANEL_VALUES / columns, 4);
  g_autofree double *values = g_new(double, height *columns);
  for (gsize first = begin; first < end; first += height) {
    KsDense panel = {MIN(height, end - first), columns, values};
    read_panel(product, first, &panel);
    if (transposed)
      cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, (int)columns, (int)width,
                  (int)panel.rows, 1, values, (int)columns, ks_dense_row(product->by, first),
                  (int)width, 1, out, (int)width);
    else
      ks_narrow_add_product(&(KsDense){panel.rows, width, out + first * width}, 1, &panel,
                            product->by);
  }
}

static void add_rows(const Product *product, gsize begin, gsize end, gboolean transposed,
                     double *out) {
  if (!ks_matrix_is_sparse(product->data)) {
    add_dense(product, begin, end, transposed, out);
    return;
  }
  gsize width = product->by->columns;
  for (gsize i = begin; i < end; i++) {
    KsRow row = ks_matrix_row(product->data, i);
    for (gsize entry = 0; entry < row.count; entry++) {
      const double *from = ks_dense_row(product->by, transposed ? i : row.indices[entry]);
      double *to = out + (transposed ? row.indices[entry] : i) * width;
      for (gsize k = 0; k < width; k++)
        to[k] += row.values[entry] * from[k];
    }
  }
}

static void multiply_chunk(gsize begin, gsize end, gpointer data) {
  const Product *product = data;
  add_rows(product, begin, end, FALSE, product->out->values);
}

KsDense *ks_multiply(KsContext *context, const KsMatrix *data, const KsDense *centre,
                     const KsDense *by) {
  g_assert(by->rows == data->columns);
  g_autoptr(KsDense) out = ks_dense_new(data->rows, by->columns);
  Product product = {.data = data, .centre = centre, .by = by, .out = out};
  if (!ks_parallel_for(context, data->rows, choose_grain(data, by->columns), multiply_chunk,
                       &product))
    return NULL;
  if (centre && ks_matrix_is_sparse(data)) {
    g_autoptr(KsDense) shift = ks_narrow_product(centre, by);
    ks_narrow_subtract(out, shift);
  }
  return g_steal_pointer(&out);
}

static void multiply_transposed_chunk(gsize begin, gsize end, gpointer data) {
  const Product *product = data;
  add_rows(product, product->offset + begin, product->offset + end, TRUE,
           ks_dense_row(product->out, begin / product->grain));
}

KsDense *ks_multiply_transposed(KsContext *context, const KsMatrix *data, const KsDense *centre,
                                const KsDense *by) {
  g_assert(by->rows == data->rows);
  g_autoptr(KsDense) out = ks_dense_new(data->columns, by->columns);
  gsize size = out->rows * out->columns, grain = choose_grain(data, by->columns);
  if (size == 0 || data->rows == 0)
    return g_steal_pointer(&out);
  gsize slots = MIN(CLAMP(PARTIAL_VALUES / size, 2, 64), ks_chunk_count(data->rows, grain));
  g_autoptr(KsDense) partial = ks_dense_new(slots, size);
  Product product = {.data = data, .centre = centre, .by = by, .out = partial, .grain = grain};
  for (; product.offset < data->rows; product.offset += slots * grain)
    if (!ks_parallel_for(context, MIN(slots * grain, data->rows - product.offset), grain,
                         multiply_transposed_chunk, &product))
      return NULL;
  for (gsize slot = 0; slot < slots; slot++)
    cblas_daxpy((int)size, 1, ks_dense_row(partial, slot), 1, out->values, 1);
  if (centre && ks_matrix_is_sparse(data)) {
    g_autoptr(KsDense) means = ks_narrow_means(by);
    ks_narrow_add_product(out, -(double)data->rows, &(KsDense){data->columns, 1, centre->values},
                          means);
  }
  return g_steal_pointer(&out);
}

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

static void scatter_chunk(gsize begin, gsize end, gpointer data) {
  const Product *product = data;
  const double *mean = product->centre->values;
  /* A sparse row starts as all zeros, and each entry takes the place of one. */
  gboolean sparse = ks_matrix_is_sparse(product->data);
  double sum =
      sparse ? (double)(end - begin) * cblas_ddot((int)product->data->columns, mean, 1, mean, 1)
             : 0;
  for (gsize i = begin; i < end; i++) {
    KsRow row = ks_matrix_row(product->data, i);
    for (gsize entry = 0; entry < row.count; entry++) {
      double centre = mean[ks_row_column(row, entry)], offset = row.values[entry] - centre;
      sum += offset * offset - (sparse ? centre * centre : 0);
    }
  }
  product->out->values[begin / product->grain] = sum;
}

static gpointer build_scatter(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const KsMatrix *data = arguments;
  gsize grain = choose_grain(data, 1);
  g_autoptr(KsDense) mean = ks_column_means(context, data);
  g_autoptr(KsDense) sums = ks_dense_new(ks_chunk_count(data->rows, grain), 1);
  Product product = {.data = data, .centre = mean, .out = sums, .grain = grain};
  if (!mean || !ks_parallel_for(context, data->rows, grain, scatter_chunk, &product))
    return NULL;
  *bytes = sizeof(double);
  double *scatter = ks_shared_new(*bytes, NULL);
  for (gsize i = 0; i < sums->rows; i++)
    *scatter += sums->values[i];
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
