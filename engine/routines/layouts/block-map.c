#include "engine/routines/layouts/block-map.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/layouts/bits-simd.h"
#include "engine/routines/layouts/ridge-map.h"
#include "engine/routines/spectral/principal.h"

#include <cblas.h>
#include <lapacke.h>
#include <string.h>

#define SPLITTING_AXES 4

/* Block k has the rows from k × rows ÷ count on. */
typedef struct {
  gsize rows, count;
  guint32 *order;
} Blocks;
KS_DEFINE_SHARED(Blocks)

static KsChosen get_blocks(const Blocks *blocks, gsize first, gsize count) {
  gsize begin = first * blocks->rows / blocks->count;
  return (KsChosen){blocks->order + begin, (first + count) * blocks->rows / blocks->count - begin};
}

typedef struct {
  const KsDense *scores;
  gsize axis;
} Sorting;

static int compare_along(gconstpointer a, gconstpointer b, gpointer data) {
  const Sorting *by = data;
  double first = ks_dense_row(by->scores, *(const guint32 *)a)[by->axis];
  double second = ks_dense_row(by->scores, *(const guint32 *)b)[by->axis];
  return (first > second) - (first < second);
}

static void sort_along_widest(const KsDense *scores, guint32 *rows, gsize count) {
  g_autoptr(KsDense) own = ks_dense_select_rows(scores, rows, count);
  ks_narrow_centre(own);
  Sorting by = {scores, 0};
  for (gsize axis = 1; axis < scores->columns; axis++)
    if (ks_narrow_column_square(own, axis) > ks_narrow_column_square(own, by.axis))
      by.axis = axis;
  g_qsort_with_data(rows, (int)count, sizeof *rows, compare_along, &by);
}

static void clear_blocks(gpointer data) {
  g_free(((Blocks *)data)->order);
}

typedef struct {
  const KsMatrix *train;
  gsize side;
} Request;

/* Halves the rows along their principal components until the parts are small enough. */
static gpointer build_blocks(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const Request *request = arguments;
  gsize rows = request->train->rows;
  g_autoptr(KsPrincipal) principal =
      ks_principal_get(context, request->train, MIN(SPLITTING_AXES, request->train->columns));
  if (!principal)
    return NULL;
  Blocks *blocks = ks_shared_new(sizeof *blocks, clear_blocks);
  *blocks = (Blocks){rows, 1, g_new(guint32, rows)};
  for (gsize i = 0; i < rows; i++)
    blocks->order[i] = (guint32)i;
  for (; rows > request->side * blocks->count; blocks->count *= 2)
    for (gsize k = 0; k < blocks->count; k++) {
      KsChosen block = get_blocks(blocks, k, 1);
      sort_along_widest(principal->scores, (guint32 *)block.rows, block.count);
    }
  *bytes = rows * sizeof(guint32);
  return blocks;
}

/* As in ridge-map.c, FB = U − λMU, with M = (G + λI)⁻¹ in each block. G is not centred, so that a
 * row without features goes to the middle of the plot and not of its block. */
typedef struct {
  KsFeatureMap base;
  Blocks *blocks;
  float **factors; /* Of G/λ + I. */
  double ridge;
} BlockMap;
KS_DEFINE_SHARED(BlockMap)

typedef struct {
  const BlockMap *map;
  const KsBits *bits;
  atomic_bool failed;
} Factoring;

static void factor_block(gsize index, gsize end, gpointer data) {
  Factoring *job = data;
  KsChosen block = get_blocks(job->map->blocks, index, 1);
  gsize words = job->bits->words, size = block.count;
  g_autofree guint64 *bits = g_new(guint64, size * words);
  float *gram = job->map->factors[index] = g_new0(float, (size * size));
  for (gsize i = 0; i < size; i++) {
    memcpy(bits + i * words, job->bits->values + block.rows[i] * words, words * sizeof *bits);
    KS_SIMD(ks_bits_count_shared)(bits + i * words, bits, i + 1, words, gram + i * size);
    cblas_sscal((int)i + 1, (float)(1 / job->map->ridge), gram + i * size, 1);
    gram[i * size + i] += 1;
  }
  if (LAPACKE_spotrf_work(LAPACK_COL_MAJOR, 'U', (int)size, gram, (int)size) != 0)
    job->failed = TRUE;
}

typedef struct {
  const BlockMap *map;
  KsDense *values;
} Solving;

static void solve_block(gsize index, gsize end, gpointer data) {
  const Solving *job = data;
  KsChosen block = get_blocks(job->map->blocks, index, 1);
  int size = (int)block.count;
  g_autofree float *vector = g_new(float, size);
  for (gsize axis = 0; axis < job->values->columns; axis++) {
    for (int i = 0; i < size; i++)
      vector[i] = (float)ks_dense_row(job->values, block.rows[i])[axis];
    for (int pass = 0; pass < 2; pass++)
      cblas_strsv(CblasRowMajor, CblasLower, pass ? CblasTrans : CblasNoTrans, CblasNonUnit, size,
                  job->map->factors[index], size, vector, 1);
    for (int i = 0; i < size; i++)
      ks_dense_row(job->values, block.rows[i])[axis] = vector[i];
  }
}

/* λMU. */
static KsDense *solve(KsContext *context, const KsFeatureMap *base, const KsDense *in) {
  const BlockMap *map = (const BlockMap *)base;
  g_autoptr(KsDense) out = ks_dense_copy(in);
  return ks_parallel_for(context, map->blocks->count, 1, solve_block, &(Solving){map, out})
             ? g_steal_pointer(&out)
             : NULL;
}

static KsDense *forward(KsContext *context, const KsFeatureMap *map, const KsDense *in) {
  KsDense *out = solve(context, map, in);
  for (gsize k = 0; out && k < in->rows * in->columns; k++)
    out->values[k] = (float)in->values[k] - out->values[k];
  return out;
}

static KsDense *metric(KsContext *context, const KsFeatureMap *map, const KsDense *in) {
  g_autoptr(KsDense) layout = forward(context, map, in);
  KsDense *out = layout ? solve(context, map, layout) : NULL;
  if (out)
    ks_narrow_scale(out, 1 / ((const BlockMap *)map)->ridge);
  return out;
}

static void clear_map(gpointer data) {
  BlockMap *map = data;
  for (gsize k = 0; k < map->blocks->count; k++)
    g_free(map->factors[k]);
  g_free(map->factors);
  ks_shared_unref(map->blocks);
}

KsFeatureMap *ks_feature_map_new_in_blocks(KsContext *context, const KsMatrix *train,
                                           const KsProjections *projections, double bias,
                                           gsize side, double *sparsity) {
  static const KsStage stage = {"Grouping rows", build_blocks};
  g_autoptr(Blocks) blocks =
      ks_stage_get(context, &stage, &(Request){train, side}, "%u %zu", train->id, side);
  g_autoptr(KsBits) bits = blocks ? ks_random_features_threshold(context, projections, bias) : NULL;
  if (!bits)
    return NULL;
  g_autoptr(BlockMap) map = ks_shared_new(sizeof *map, clear_map);
  *map = (BlockMap){{train->rows, forward, forward, metric, NULL, NULL},
                    ks_shared_ref(blocks),
                    g_new0(float *, blocks->count),
                    bits->ones_a_row > 0 ? KS_RANDOM_RIDGE * bits->ones_a_row : 1};
  Factoring job = {map, bits, FALSE};
  if (!ks_parallel_for(context, blocks->count, 1, factor_block, &job))
    return NULL;
  if (job.failed) {
    ks_context_fail(context, KS_ERROR_NUMERIC, "A matrix is too close to singular");
    return NULL;
  }
  *sparsity = bits->sparsity;
  return &g_steal_pointer(&map)->base;
}
