#include "engine/routines/algebra/products.h"

#include "engine/core/parallel.h"
#include "engine/routines/algebra/chunk-sums.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/algebra/products-simd.h"

#include <cblas.h>

#define CHUNK_PRODUCTS 1000000
/* Up to this many vectors, packing the rows for BLAS costs more than it saves. */
#define FEW_VECTORS 12
/* Rows that are scored and then gathered while they are still in the processor's cache. */
#define STRIP_ROWS 8

typedef struct {
  const KsMatrix *data;
  const KsDense *centre, *by;
  KsDense *out;
} Product;

static gboolean is_few(const KsMatrix *data, const KsDense *by) {
  return !ks_matrix_is_sparse(data) && by->columns <= FEW_VECTORS;
}

static KsDense *transpose(const KsDense *dense) {
  KsDense *out = ks_dense_new(dense->columns, dense->rows);
  for (gsize i = 0; i < dense->rows; i++)
    for (gsize k = 0; k < dense->columns; k++)
      ks_dense_row(out, k)[i] = ks_dense_row(dense, i)[k];
  return out;
}

static KsDense *centre_or_origin(const KsMatrix *data, const KsDense *centre) {
  return centre ? ks_shared_ref(centre) : ks_dense_new(1, data->columns);
}

static KsCentredRows get_rows(const Product *product, gsize begin, gsize end) {
  return (KsCentredRows){ks_matrix_row(product->data, begin).values, end - begin,
                         product->data->columns, product->centre->values};
}

/* Here and in score_and_gather(), `by` has a row a vector. */
static void score(gsize begin, gsize end, gpointer data) {
  const Product *product = data;
  KS_SIMD(ks_rows_score)
  (get_rows(product, begin, end), product->by->values, product->by->rows,
   ks_dense_row(product->out, begin));
}

static void gather(gsize begin, gsize end, gconstpointer data, double *sum) {
  const Product *product = data;
  KS_SIMD(ks_rows_gather)
  (get_rows(product, begin, end), ks_dense_row(product->by, begin), product->by->columns, sum);
}

static void score_and_gather(gsize begin, gsize end, gconstpointer data, double *sum) {
  const Product *product = data;
  double scores[STRIP_ROWS * FEW_VECTORS];
  for (gsize first = begin; first < end; first += STRIP_ROWS) {
    KsCentredRows rows = get_rows(product, first, MIN(first + STRIP_ROWS, end));
    KS_SIMD(ks_rows_score)(rows, product->by->values, product->by->rows, scores);
    KS_SIMD(ks_rows_gather)(rows, scores, product->by->rows, sum);
  }
}

gsize ks_multiply_choose_grain(const KsMatrix *data, gsize width) {
  gsize entries = data->starts ? data->starts[data->rows] / MAX(data->rows, 1) : data->columns;
  return MAX(CHUNK_PRODUCTS / ((entries + 1) * (width + 4)), 8);
}

void ks_read_centred_panel(const KsMatrix *data, const KsDense *centre, gsize first,
                           KsDense *panel) {
  for (gsize i = 0; i < panel->rows; i++) {
    const float *row = ks_matrix_row(data, first + i).values;
    double *out = ks_dense_row(panel, i);
    for (gsize k = 0; k < panel->columns; k++)
      out[k] = row[k] - (centre ? centre->values[k] : 0);
  }
}

/* Adds X M to `out`, or Xᵀ M if `transposed`, for a range of dense rows. */
static void add_dense(const Product *product, gsize begin, gsize end, gboolean transposed,
                      double *out) {
  gsize columns = product->data->columns, width = product->by->columns;
  gsize height = MAX(KS_PANEL_VALUES / columns, 4);
  g_autofree double *values = g_new(double, (height * columns));
  for (gsize first = begin; first < end; first += height) {
    KsDense panel = {MIN(height, end - first), columns, values};
    ks_read_centred_panel(product->data, product->centre, first, &panel);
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
  gsize grain = ks_multiply_choose_grain(data, by->columns);
  if (is_few(data, by)) {
    g_autoptr(KsDense) origin = centre_or_origin(data, centre);
    g_autoptr(KsDense) vectors = transpose(by);
    return ks_parallel_for(context, data->rows, grain, score,
                           &(Product){data, origin, vectors, out})
               ? g_steal_pointer(&out)
               : NULL;
  }
  if (!ks_parallel_for(context, data->rows, grain, multiply_chunk,
                       &(Product){data, centre, by, out}))
    return NULL;
  if (centre && ks_matrix_is_sparse(data)) {
    g_autoptr(KsDense) shift = ks_narrow_product(centre, by);
    ks_narrow_subtract(out, shift);
  }
  return g_steal_pointer(&out);
}

static void add_transposed(gsize begin, gsize end, gconstpointer data, double *sum) {
  add_rows(data, begin, end, TRUE, sum);
}

/* Runs gather() or score_and_gather() over all rows. */
static KsDense *sum_few(KsContext *context, KsSumFunc func, Product product, gsize width) {
  const KsMatrix *data = product.data;
  g_autoptr(KsDense) origin = centre_or_origin(data, product.centre);
  g_autoptr(KsDense) sums = ks_dense_new(width, data->columns);
  product.centre = origin;
  gsize grain = ks_chunk_count(ks_multiply_choose_grain(data, width), STRIP_ROWS) * STRIP_ROWS;
  return ks_sum_chunks(context, data->rows, grain, func, &product, sums) ? transpose(sums) : NULL;
}

KsDense *ks_multiply_transposed(KsContext *context, const KsMatrix *data, const KsDense *centre,
                                const KsDense *by) {
  g_assert(by->rows == data->rows);
  Product product = {data, centre, by, NULL};
  if (is_few(data, by))
    return sum_few(context, gather, product, by->columns);
  g_autoptr(KsDense) out = ks_dense_new(data->columns, by->columns);
  if (!ks_sum_chunks(context, data->rows, ks_multiply_choose_grain(data, by->columns),
                     add_transposed, &product, out))
    return NULL;
  if (centre && ks_matrix_is_sparse(data) && data->rows) {
    g_autoptr(KsDense) means = ks_narrow_means(by);
    ks_narrow_add_product(out, -(double)data->rows, &(KsDense){data->columns, 1, centre->values},
                          means);
  }
  return g_steal_pointer(&out);
}

KsDense *ks_multiply_scatter(KsContext *context, const KsMatrix *data, const KsDense *centre,
                             const KsDense *by) {
  if (is_few(data, by)) {
    g_autoptr(KsDense) vectors = transpose(by);
    return sum_few(context, score_and_gather, (Product){data, centre, vectors, NULL}, by->columns);
  }
  g_autoptr(KsDense) scores = ks_multiply(context, data, centre, by);
  return scores ? ks_multiply_transposed(context, data, centre, scores) : NULL;
}
