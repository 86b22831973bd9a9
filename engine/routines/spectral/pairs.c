#include "engine/routines/spectral/pairs.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/routines/algebra/moments.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/algebra/products.h"

#include <math.h>
#include <string.h>
#include <sys/mman.h>

#define HELD_OUT_BYTES (KS_CACHE_DEFAULT_CAPACITY / 8)
#define CACHE_LINE 64
#define HUGE_PAGE ((gsize)2 << 20)

typedef struct {
  gsize count;
  KsPoints *points;
  KsDense *norms; /* For products: squared distances from the training mean. */
} Side;

struct KsPairs {
  Side rows, to;
  KsMeasure measure;
  gboolean symmetric;
  float *values;
};

typedef struct {
  const KsMatrix *rows, *to, *train; /* `to` is the training rows, or landmarks among them. */
  KsMeasure measure;
} Arguments;

static void clear_side(Side *side) {
  g_clear_pointer(&side->points, ks_shared_unref);
  g_clear_pointer(&side->norms, ks_shared_unref);
}

static void clear_pairs(gpointer data) {
  KsPairs *pairs = data;
  clear_side(&pairs->rows);
  clear_side(&pairs->to);
  g_aligned_free(pairs->values);
}

gsize ks_pairs_count_blocks(const KsPairs *pairs) {
  gsize across = ks_chunk_count(pairs->to.count, KS_BLOCK);
  return pairs->symmetric ? across * (across + 1) / 2
                          : across * ks_chunk_count(pairs->rows.count, KS_BLOCK);
}

KsBlock ks_pairs_locate(const KsPairs *pairs, gsize block) {
  gsize width = ks_chunk_count(pairs->to.count, KS_BLOCK);
  gsize down = pairs->symmetric ? (gsize)((sqrt(8 * (double)block + 1) - 1) / 2) : block / width;
  gsize across = block - (pairs->symmetric ? down * (down + 1) / 2 : down * width);
  return (KsBlock){
      .from = {down * KS_BLOCK, MIN(KS_BLOCK, pairs->rows.count - down * KS_BLOCK)},
      .to = {across * KS_BLOCK, MIN(KS_BLOCK, pairs->to.count - across * KS_BLOCK)},
      .mirrored = pairs->symmetric && down != across,
  };
}

static void measure_block(const KsPairs *pairs, gsize index, float *out) {
  KsBlock block = ks_pairs_locate(pairs, index);
  if (block.from.count < KS_BLOCK || block.to.count < KS_BLOCK)
    memset(out, 0, KS_BLOCK_VALUES * sizeof *out);
  ks_distance_tile(pairs->rows.points, block.from, pairs->to.points, block.to, out, KS_BLOCK);
  for (gsize i = 0; i < block.from.count; i++, out += KS_BLOCK) {
    if (pairs->measure == KS_MEASURE_DISTANCE) {
      for (gsize j = 0; j < block.to.count; j++)
        out[j] = sqrtf(out[j]);
    } else if (pairs->measure == KS_MEASURE_PRODUCT) {
      double norm = pairs->rows.norms->values[block.from.first + i];
      for (gsize j = 0; j < block.to.count; j++)
        out[j] = (float)((norm + pairs->to.norms->values[block.to.first + j] - out[j]) / 2);
    }
  }
}

const float *ks_pairs_read(const KsPairs *pairs, gsize block, float **scratch) {
  if (pairs->values)
    return pairs->values + block * KS_BLOCK_VALUES;
  if (!*scratch)
    *scratch = g_new(float, KS_BLOCK_VALUES);
  measure_block(pairs, block, *scratch);
  return *scratch;
}

static KsDense *look_up_norms(KsContext *context, const KsMatrix *rows, const KsMatrix *train) {
  double scatter;
  if (!ks_total_scatter(context, train, &scatter))
    return NULL;
  KsDense *norms = ks_dense_new(rows->rows, 1);
  for (gsize i = 0; i < rows->rows; i++)
    norms->values[i] = ks_mean_squared_distance(rows, i, train) - scatter / (double)train->rows;
  return norms;
}

static gboolean prepare_side(KsContext *context, const KsMatrix *rows, const Arguments *arguments,
                             Side *side) {
  side->count = rows->rows;
  /* Dense rows share the centred copy that other stages use; sparse ones need `to` transposed. */
  side->points =
      ks_points_get(context, rows, ks_matrix_is_sparse(rows) ? arguments->to : arguments->train);
  if (!side->points || arguments->measure != KS_MEASURE_PRODUCT)
    return side->points != NULL;
  if (rows->distances)
    return (side->norms = look_up_norms(context, rows, arguments->train)) != NULL;
  g_autoptr(KsDense) mean = ks_column_means(context, arguments->train);
  if (!mean)
    return FALSE;
  /* ‖x − μ‖² = ‖x‖² − 2(x − μ)·μ − ‖μ‖², which leaves sparse rows sparse. */
  KsDense column = {mean->columns, 1, mean->values};
  double square = ks_narrow_column_square(&column, 0);
  side->norms = ks_multiply(context, rows, mean, &column);
  for (gsize i = 0; side->norms && i < rows->rows; i++)
    side->norms->values[i] =
        ks_row_squared_norm(ks_matrix_row(rows, i)) - 2 * side->norms->values[i] - square;
  return side->norms != NULL;
}

static void store_block(gsize block, gsize end, gpointer data) {
  const KsPairs *pairs = data;
  measure_block(pairs, block, pairs->values + block * KS_BLOCK_VALUES);
}

/* Faulting small pages in would take a third as long as measuring the pairs. */
static float *allocate(gsize size) {
  float *values = g_aligned_alloc(1, size, size < HUGE_PAGE ? CACHE_LINE : HUGE_PAGE);
#ifdef MADV_HUGEPAGE
  if (size >= HUGE_PAGE)
    madvise(values, size, MADV_HUGEPAGE);
#endif
  return values;
}

static gpointer build_pairs(KsContext *context, gconstpointer data, gsize *bytes) {
  const Arguments *arguments = data;
  g_autoptr(KsPairs) pairs = ks_shared_new(sizeof *pairs, clear_pairs);
  pairs->measure = arguments->measure;
  pairs->symmetric = arguments->rows == arguments->to;
  if (!prepare_side(context, arguments->rows, arguments, &pairs->rows) ||
      !prepare_side(context, arguments->to, arguments, &pairs->to))
    return NULL;
  gsize blocks = ks_pairs_count_blocks(pairs), size = blocks * KS_BLOCK_VALUES * sizeof(float);
  if (!pairs->symmetric &&
      size > (arguments->to == arguments->train ? HELD_OUT_BYTES : KS_PAIRS_LANDMARK_BYTES))
    return g_steal_pointer(&pairs);
  *bytes = size;
  pairs->values = allocate(size);
  if (!ks_parallel_for(context, blocks, 1, store_block, pairs))
    return NULL;
  clear_side(&pairs->rows);
  clear_side(&pairs->to);
  return g_steal_pointer(&pairs);
}

KsPairs *ks_pairs_get_to_landmarks(KsContext *context, const KsMatrix *rows,
                                   const KsMatrix *landmarks, const KsMatrix *train,
                                   KsMeasure measure) {
  static const KsStage stage = {"Measuring distances", build_pairs};
  return ks_stage_get(context, &stage, &(Arguments){rows, landmarks, train, measure}, "%u %u %u %d",
                      rows->id, landmarks->id, train->id, measure);
}

KsPairs *ks_pairs_get(KsContext *context, const KsMatrix *rows, const KsMatrix *train,
                      KsMeasure measure) {
  return ks_pairs_get_to_landmarks(context, rows, train, train, measure);
}
