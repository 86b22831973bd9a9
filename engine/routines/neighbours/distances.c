#include "engine/routines/neighbours/distances.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/routines/algebra/moments.h"
#include "engine/routines/neighbours/distances-simd.h"
#include "engine/routines/neighbours/inverted-index.h"

#include <cblas.h>
#include <string.h>

#define GRAIN 256
/* Data of more values is not copied to centre it, unless that would shrink its squared lengths by
 * more than this factor: three bits' worth. */
#define LARGE_VALUES (1 << 22)
#define TOLERATED_OFFSET 8
/* Up to this many features, subtracting is quicker than multiplying and mending close pairs. */
#define FEW_FEATURES 12

struct KsPoints {
  KsMatrix *source;
  KsDense *centre;        /* What was subtracted, if anything. */
  KsMatrix *centred;      /* Of dense rows: the source itself if nothing was. */
  KsInvertedIndex *index; /* Of sparse training rows. */
  float *norms;
};

static void clear_points(gpointer data) {
  KsPoints *points = data;
  ks_shared_unref(points->source);
  ks_shared_unref(points->centre);
  ks_shared_unref(points->centred);
  ks_shared_unref(points->index);
  g_free(points->norms);
}

static void prepare_rows(gsize begin, gsize end, gpointer data) {
  KsPoints *points = data;
  for (gsize i = begin; i < end; i++) {
    KsRow row = ks_matrix_row(points->source, i);
    if (points->centre) {
      float *centred = points->centred->values + i * row.count;
      for (gsize k = 0; k < row.count; k++)
        centred[k] = (float)(row.values[k] - points->centre->values[k]);
      row.values = centred;
    }
    points->norms[i] = (float)ks_row_squared_norm(row);
  }
}

static KsPoints *new_points(KsContext *context, const KsMatrix *rows, const KsDense *centre) {
  g_autoptr(KsPoints) points = ks_shared_new(sizeof *points, clear_points);
  points->source = ks_shared_ref(rows);
  points->centre = ks_shared_ref(centre);
  points->norms = g_new(float, rows->rows + 1);
  if (!ks_matrix_is_sparse(rows))
    points->centred = centre ? ks_matrix_new(rows->rows, rows->columns) : ks_shared_ref(rows);
  return ks_parallel_for(context, rows->rows, GRAIN, prepare_rows, points)
             ? g_steal_pointer(&points)
             : NULL;
}

static gboolean is_near_origin(const KsPoints *points, const KsDense *mean) {
  double total = 0, offset = 0;
  for (gsize i = 0; i < points->source->rows; i++)
    total += points->norms[i];
  total /= (double)points->source->rows;
  for (gsize k = 0; k < mean->columns; k++)
    offset += mean->values[k] * mean->values[k];
  return total < TOLERATED_OFFSET * (total - offset);
}

static KsPoints *new_training_points(KsContext *context, const KsMatrix *train) {
  if (ks_matrix_is_sparse(train)) {
    KsPoints *points = new_points(context, train, NULL);
    if (points)
      points->index = ks_inverted_index_new(train);
    return points;
  }
  g_autoptr(KsDense) mean = ks_column_means(context, train);
  if (!mean)
    return NULL;
  if (train->rows * train->columns > LARGE_VALUES) {
    g_autoptr(KsPoints) points = new_points(context, train, NULL);
    if (!points || is_near_origin(points, mean))
      return g_steal_pointer(&points);
  }
  return new_points(context, train, mean);
}

typedef struct {
  const KsMatrix *rows, *train;
} Arguments;

static gpointer build_points(KsContext *context, gconstpointer data, gsize *bytes) {
  const KsMatrix *rows = ((const Arguments *)data)->rows, *train = ((const Arguments *)data)->train;
  /* Even without a copy, the stage keeps this much alive. */
  *bytes = ks_matrix_size(rows) * (rows == train && ks_matrix_is_sparse(train) ? 2 : 1);
  if (rows == train)
    return new_training_points(context, train);
  g_autoptr(KsPoints) like = ks_points_get(context, train, train);
  return like ? ks_points_new(context, rows, like) : NULL;
}

KsPoints *ks_points_get(KsContext *context, const KsMatrix *rows, const KsMatrix *train) {
  static const KsStage stage = {"Preparing rows", build_points};
  g_assert(ks_matrix_is_sparse(rows) == ks_matrix_is_sparse(train));
  return ks_stage_get(context, &stage, &(Arguments){rows, train}, "%u %u", rows->id, train->id);
}

KsPoints *ks_points_new(KsContext *context, const KsMatrix *rows, const KsPoints *like) {
  return new_points(context, rows, like->centre);
}

KsPoints *ks_points_select(KsContext *context, const KsPoints *points, const guint32 *rows,
                           gsize count) {
  g_autoptr(KsMatrix) selected = ks_matrix_select_rows(points->source, rows, count);
  return ks_points_new(context, selected, points);
}

const KsMatrix *ks_points_source(const KsPoints *points) {
  return points->source;
}

/* Training rows, listed or else in a span, with their squared lengths. */
typedef struct {
  const KsMatrix *source;
  const guint32 *listed;
  KsSpan span;
  const float *norms;
} Targets;

/* Turns one row's inner products into squared distances. */
static void finish_row(const KsPoints *rows, gsize row, const Targets *to, float *out) {
  float norm = rows->norms[row];
  if (!KS_SIMD(ks_products_to_distances)(out, to->span.count, norm, to->norms))
    return;
  for (gsize j = 0; j < to->span.count; j++)
    if (!(out[j] > KS_CLOSE * (norm + to->norms[j])))
      out[j] = (float)ks_row_squared_distance(
          ks_matrix_row(rows->source, row),
          ks_matrix_row(to->source, to->listed ? to->listed[j] : to->span.first + j));
}

static void look_up(const KsMatrix *rows, gsize row, const Targets *to, float *out) {
  const float *squares = ks_matrix_row(rows->distances, rows->places[row]).values;
  for (gsize j = 0; j < to->span.count; j++)
    out[j] = squares[to->source->places[to->listed ? to->listed[j] : to->span.first + j]];
}

static void multiply_dense(const float *from, gsize height, const float *to, gsize width,
                           gsize columns, float *out, gsize stride) {
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)height, (int)width, (int)columns, 1,
              from, (int)columns, to, (int)columns, 0, out, (int)stride);
}

void ks_distance_tile(const KsPoints *rows, KsSpan from, const KsPoints *train, KsSpan to,
                      float *out, gsize stride) {
  gsize columns = rows->source->columns;
  if (ks_matrices_share_distances(rows->source, train->source)) {
    for (gsize i = 0; i < from.count; i++)
      look_up(rows->source, from.first + i, &(Targets){train->source, NULL, to, NULL},
              out + i * stride);
    return;
  }
  if (rows->centred)
    multiply_dense(rows->centred->values + from.first * columns, from.count,
                   train->centred->values + to.first * columns, to.count, columns, out, stride);
  else
    ks_inverted_index_multiply(train->index, rows->source, from, to, out, stride);
  Targets targets = {train->source, NULL, to, train->norms + to.first};
  for (gsize i = 0; i < from.count; i++)
    finish_row(rows, from.first + i, &targets, out + i * stride);
}

static void subtract_listed(const KsMatrix *rows, KsListed from, const KsMatrix *train, KsListed to,
                            float *out) {
  gsize columns = rows->columns, stride = ks_simd_pad(to.count);
  g_autofree float *across = g_new0(float, (columns * stride));
  for (gsize j = 0; j < to.count; j++)
    for (gsize k = 0; k < columns; k++)
      across[k * stride + j] = train->values[to.rows[j] * columns + k];
  for (gsize i = 0; i < from.count; i++) {
    const float *row = ks_matrix_row(rows, from.rows[i]).values;
    KS_SIMD(ks_subtract_distances)(row, columns, across, stride, out + i * stride);
  }
}

static void gather_rows(const KsMatrix *matrix, KsListed listed, float *out) {
  for (gsize i = 0; i < listed.count; i++)
    ks_matrix_read_row(matrix, listed.rows[i], out + i * matrix->columns);
}

void ks_distance_tile_listed(const KsPoints *rows, KsListed from, const KsPoints *train,
                             KsListed to, float *out) {
  gsize columns = rows->source->columns, stride = ks_simd_pad(to.count);
  if (ks_matrices_share_distances(rows->source, train->source)) {
    for (gsize i = 0; i < from.count; i++)
      look_up(rows->source, from.rows[i], &(Targets){train->source, to.rows, {0, to.count}, NULL},
              out + i * stride);
    return;
  }
  if (columns <= FEW_FEATURES) {
    subtract_listed(rows->source, from, train->source, to, out);
    return;
  }
  g_autofree float *left = g_new(float, (from.count + to.count) * columns + to.count);
  float *right = left + from.count * columns, *norms = right + to.count * columns;
  gather_rows(rows->centred, from, left);
  gather_rows(train->centred, to, right);
  for (gsize j = 0; j < to.count; j++)
    norms[j] = train->norms[to.rows[j]];
  multiply_dense(left, from.count, right, to.count, columns, out, stride);
  Targets targets = {train->source, to.rows, {0, to.count}, norms};
  for (gsize i = 0; i < from.count; i++)
    finish_row(rows, from.rows[i], &targets, out + i * stride);
}

gsize ks_distance_tile_side(const KsPoints *train) {
  gsize side = 256;
  while (side > 16 && side * side * train->source->columns > 1 << 26)
    side /= 2;
  return side;
}
