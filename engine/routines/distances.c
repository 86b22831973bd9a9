#include "engine/routines/distances.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/routines/graph.h"
#include "engine/routines/products.h"

#include <cblas.h>
#include <string.h>

/* A squared distance below this share of the squared lengths has lost ten bits to cancellation. */
#define CLOSE 0x1p-10F
#define GRAIN 256

struct KsPoints {
  KsMatrix *source;
  KsMatrix *centred;    /* Of dense rows. */
  KsMatrix *transposed; /* Of sparse training rows. */
  float *norms;
};

typedef struct {
  const KsMatrix *rows, *train;
  const KsDense *mean;
  KsPoints *points;
} Preparation;

static void clear_points(gpointer data) {
  KsPoints *points = data;
  ks_shared_unref(points->source);
  ks_shared_unref(points->centred);
  ks_shared_unref(points->transposed);
  g_free(points->norms);
}

static void prepare_rows(gsize begin, gsize end, gpointer data) {
  const Preparation *preparation = data;
  KsPoints *points = preparation->points;
  for (gsize i = begin; i < end; i++) {
    KsRow row = ks_matrix_row(points->source, i);
    if (points->centred) {
      float *centred = points->centred->values + i * row.count;
      for (gsize k = 0; k < row.count; k++)
        centred[k] = (float)(row.values[k] - preparation->mean->values[k]);
      row.values = centred;
    }
    points->norms[i] = (float)ks_row_squared_norm(row);
  }
}

static gpointer build_points(KsContext *context, gconstpointer arguments, gsize *bytes) {
  Preparation preparation = *(const Preparation *)arguments;
  const KsMatrix *rows = preparation.rows;
  g_autoptr(KsDense) mean = ks_column_means(context, preparation.train);
  if (!mean)
    return NULL;
  g_autoptr(KsPoints) points = ks_shared_new(sizeof *points, clear_points);
  points->source = ks_shared_ref(rows);
  points->norms = g_new(float, rows->rows + 1);
  if (!ks_matrix_is_sparse(rows))
    points->centred = ks_matrix_new(rows->rows, rows->columns);
  else if (rows == preparation.train)
    points->transposed = ks_graph_transpose(rows);
  preparation.mean = mean;
  preparation.points = points;
  *bytes = ks_matrix_size(rows);
  return ks_parallel_for(context, rows->rows, GRAIN, prepare_rows, &preparation)
             ? g_steal_pointer(&points)
             : NULL;
}

KsPoints *ks_points_get(KsContext *context, const KsMatrix *rows, const KsMatrix *train) {
  static const KsStage stage = {"Preparing rows", build_points};
  g_assert(ks_matrix_is_sparse(rows) == ks_matrix_is_sparse(train));
  return ks_stage_get(context, &stage, &(Preparation){.rows = rows, .train = train}, "%u %u",
                      rows->id, train->id);
}

/* The first entry whose index is at least `index`. */
static gsize find_entry(KsRow row, gsize index) {
  gsize low = 0, high = row.count;
  while (low < high) {
    gsize middle = (low + high) / 2;
    if (row.indices[middle] < index)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void multiply_sparse(KsRow row, const KsMatrix *transposed, KsSpan to, float *out) {
  g_assert(row.indices && ks_matrix_is_sparse(transposed) && transposed->indices);
  memset(out, 0, to.count * sizeof *out);
  for (gsize entry = 0; entry < row.count; entry++) {
    KsRow column = ks_matrix_row(transposed, row.indices[entry]);
    for (gsize k = find_entry(column, to.first);
         k < column.count && column.indices[k] < to.first + to.count; k++)
      out[column.indices[k] - to.first] += row.values[entry] * column.values[k];
  }
}

/* Turns one row's inner products into squared distances. */
static void finish_row(KsRow row, float norm, const KsPoints *train, KsSpan to, float *out) {
  const float *norms = train->norms + to.first;
  int close = 0;
  for (gsize j = 0; j < to.count; j++) {
    out[j] = norm + norms[j] - 2 * out[j];
    close |= !(out[j] > CLOSE * (norm + norms[j]));
  }
  for (gsize j = 0; close && j < to.count; j++)
    if (!(out[j] > CLOSE * (norm + norms[j])))
      out[j] = (float)ks_row_squared_distance(row, ks_matrix_row(train->source, to.first + j));
}

void ks_distance_tile(const KsPoints *rows, KsSpan from, const KsPoints *train, KsSpan to,
                      float *out, gsize stride) {
  gsize columns = rows->source->columns;
  if (rows->centred)
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)from.count, (int)to.count,
                (int)columns, 1, rows->centred->values + from.first * columns, (int)columns,
                train->centred->values + to.first * columns, (int)columns, 0, out, (int)stride);
  for (gsize i = 0; i < from.count; i++) {
    KsRow row = ks_matrix_row(rows->source, from.first + i);
    if (!rows->centred)
      multiply_sparse(row, train->transposed, to, out + i * stride);
    finish_row(row, rows->norms[from.first + i], train, to, out + i * stride);
  }
}
