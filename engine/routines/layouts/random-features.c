#include "engine/routines/layouts/random-features.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/core/sort.h"
#include "engine/routines/algebra/moments.h"
#include "engine/routines/layouts/bits-simd.h"

#include <cblas.h>

/* W is never held whole, for text has too many columns, but this many features at a time. */
#define BLOCK 256
/* Its entries come from a pool of normal draws, which is far quicker than drawing each. */
#define POOL_SIZE 65536
#define SAMPLE_SIZE 65536
#define CHUNK_ENTRIES 65536
#define GRAM_GRAIN 32

typedef struct {
  const KsMatrix *train;
  gsize count;
  gboolean centred;
  guint64 seed;
} Request;

typedef struct {
  Request request;
  const KsDense *mean; /* NULL unless centred. */
  float *pool;
  float *weights; /* A row of BLOCK for each column of the data. */
  gsize first, width;
  KsMatrix *out;
} Block;

static void draw_weights(gsize begin, gsize end, gpointer data) {
  const Block *block = data;
  for (gsize column = begin; column < end; column++) {
    KsRandom random =
        ks_random_new(block->request.seed, "feature weights", (guint64)block->first << 32 | column);
    for (gsize k = 0; k < BLOCK; k++)
      block->weights[column * BLOCK + k] = block->pool[ks_random_bits(&random) % POOL_SIZE];
  }
}

static void project_sparse(gsize begin, gsize end, gpointer data) {
  const Block *block = data;
  for (gsize i = begin; i < end; i++) {
    KsRow row = ks_matrix_row(block->request.train, i);
    for (gsize entry = 0; entry < row.count; entry++)
      cblas_saxpy((int)block->width, row.values[entry],
                  block->weights + ks_row_column(row, entry) * BLOCK, 1,
                  block->out->values + i * block->out->columns + block->first, 1);
  }
}

static void project_dense(gsize begin, gsize end, gpointer data) {
  const Block *block = data;
  const KsMatrix *train = block->request.train;
  g_autofree float *centred = block->mean ? g_new(float, (end - begin) * train->columns) : NULL;
  for (gsize i = begin; centred && i < end; i++) {
    float *row = centred + (i - begin) * train->columns;
    ks_matrix_read_row(train, i, row);
    for (gsize k = 0; k < train->columns; k++)
      row[k] = (float)(row[k] - block->mean->values[k]);
  }
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)(end - begin), (int)block->width,
              (int)train->columns, 1, centred ? centred : ks_matrix_row(train, begin).values,
              (int)train->columns, block->weights, BLOCK, 0,
              block->out->values + begin * block->out->columns + block->first,
              (int)block->out->columns);
}

static gboolean project(KsContext *context, Request request, KsMatrix *out) {
  const KsMatrix *train = request.train;
  g_autoptr(KsDense) mean = request.centred ? ks_column_means(context, train) : NULL;
  if (request.centred && !mean)
    return FALSE;
  g_autofree float *pool = g_new(float, POOL_SIZE);
  KsRandom random = ks_random_new(request.seed, "feature pool", 0);
  for (gsize k = 0; k < POOL_SIZE; k += 2) {
    pool[k] = (float)ks_random_normal(&random);
    pool[k + 1] = -pool[k];
  }
  g_autofree float *weights = g_new(float, (train->columns * BLOCK));
  Block block = {request, mean, pool, weights, .out = out};
  gboolean sparse = ks_matrix_is_sparse(train) && !mean;
  gsize grain = sparse ? 64 : CLAMP(CHUNK_ENTRIES / train->columns, 8, 256);
  for (; block.first < request.count; block.first += BLOCK) {
    block.width = MIN(BLOCK, request.count - block.first);
    if (!ks_parallel_for(context, train->columns, 256, draw_weights, &block) ||
        !ks_parallel_for(context, train->rows, grain, sparse ? project_sparse : project_dense,
                         &block))
      return FALSE;
  }
  return TRUE;
}

static void take_sample(KsProjections *projections, guint64 seed) {
  const KsMatrix *values = projections->values;
  gsize total = values->rows * values->columns, size = MIN(total, SAMPLE_SIZE);
  KsRandom random = ks_random_new(seed, "feature sample", 0);
  projections->sample_size = size;
  projections->sample = g_new(float, size);
  for (gsize k = 0; k < size; k++)
    projections->sample[k] = values->values[size == total ? k : ks_random_bits(&random) % total];
  ks_sort_floats(projections->sample, size);
}

static void clear_projections(gpointer data) {
  KsProjections *projections = data;
  ks_shared_unref(projections->values);
  g_free(projections->sample);
}

static gpointer build_projections(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const Request *request = arguments;
  g_autoptr(KsProjections) projections = ks_shared_new(sizeof *projections, clear_projections);
  projections->values = ks_matrix_new(request->train->rows, request->count);
  if (!project(context, *request, projections->values))
    return NULL;
  take_sample(projections, request->seed);
  *bytes = ks_matrix_size(projections->values) + projections->sample_size * sizeof(float);
  return g_steal_pointer(&projections);
}

KsProjections *ks_projections_get(KsContext *context, const KsMatrix *train, gsize count,
                                  gboolean centred, guint64 seed) {
  static const KsStage stage = {"Drawing random features", build_projections};
  return ks_stage_get(context, &stage, &(Request){train, count, centred, seed},
                      "%u %zu %d %" G_GUINT64_FORMAT, train->id, count, centred, seed);
}

double ks_projections_quantile(const KsProjections *projections, double sparsity) {
  return projections->sample[(gsize)(sparsity * (double)(projections->sample_size - 1))];
}

typedef struct {
  const KsMatrix *values;
  float bias;
  KsBits *bits;
  atomic_size_t ones;
} Threshold;

static void threshold_rows(gsize begin, gsize end, gpointer data) {
  Threshold *job = data;
  gsize ones = 0;
  for (gsize i = begin; i < end; i++)
    ones += KS_SIMD(ks_bits_threshold)(ks_matrix_row(job->values, i).values, job->values->columns,
                                       job->bias, job->bits->values + i * job->bits->words);
  job->ones += ones;
}

static void clear_bits(gpointer data) {
  g_free(((KsBits *)data)->values);
}

KsBits *ks_random_features_threshold(KsContext *context, const KsProjections *projections,
                                     double bias) {
  gsize rows = projections->values->rows, count = projections->values->columns;
  g_autoptr(KsBits) bits = ks_shared_new(sizeof *bits, clear_bits);
  bits->words = ks_chunk_count(count, (gsize)64 * KS_BITS_WORD_MULTIPLE) * KS_BITS_WORD_MULTIPLE;
  bits->values = g_new0(guint64, rows * bits->words);
  Threshold job = {projections->values, (float)bias, bits, 0};
  if (!ks_parallel_for(context, rows, GRAM_GRAIN, threshold_rows, &job))
    return NULL;
  bits->ones_a_row = (double)job.ones / (double)rows;
  bits->sparsity = 1 - (double)job.ones / (double)(rows * count);
  return g_steal_pointer(&bits);
}

typedef struct {
  gsize words;
  const guint64 *bits;
  KsMatrix *gram;
  double *shifts;
} Gram;

static void count_shared_bits(gsize begin, gsize end, gpointer data) {
  const Gram *gram = data;
  __typeof__(ks_bits_count_shared_portable) *count_shared = KS_SIMD(ks_bits_count_shared);
  /* A few other rows at a time, so that they stay in the processor's cache. */
  for (gsize first = 0; first < end; first += GRAM_GRAIN)
    for (gsize i = begin; i < end; i++)
      count_shared(gram->bits + i * gram->words, gram->bits + first * gram->words,
                   MIN(GRAM_GRAIN, i + 1 - first), gram->words,
                   gram->gram->values + i * gram->gram->columns + first);
}

/* The s for which HGH = G − s1ᵀ − 1sᵀ, from G's lower triangle. */
static double *find_shifts(const KsMatrix *gram) {
  double *shifts = g_new0(double, gram->rows), rows = (double)gram->rows, total = 0;
  for (gsize i = 0; i < gram->rows; i++) {
    const float *row = ks_matrix_row(gram, i).values;
    gint64 sum = (gint64)row[i];
    for (gsize j = 0; j < i; j++) {
      sum += (gint32)row[j];
      shifts[j] += row[j];
    }
    shifts[i] = (double)sum;
  }
  for (gsize i = 0; i < gram->rows; i++)
    total += shifts[i];
  for (gsize i = 0; i < gram->rows; i++)
    shifts[i] = shifts[i] / rows - total / (2 * rows * rows);
  return shifts;
}

static void centre_rows(gsize begin, gsize end, gpointer data) {
  const Gram *gram = data;
  for (gsize i = begin; i < end; i++) {
    float *row = gram->gram->values + i * gram->gram->columns;
    for (gsize j = 0; j <= i; j++)
      row[j] = (float)(row[j] - gram->shifts[i] - gram->shifts[j]);
  }
}

KsMatrix *ks_random_features_gram(KsContext *context, const KsProjections *projections, double bias,
                                  double *sparsity) {
  gsize rows = projections->values->rows;
  g_autoptr(KsBits) bits = ks_random_features_threshold(context, projections, bias);
  if (!bits)
    return NULL;
  g_autoptr(KsMatrix) out = ks_matrix_new(rows, rows);
  Gram gram = {bits->words, bits->values, out, NULL};
  if (!ks_parallel_for(context, rows, GRAM_GRAIN, count_shared_bits, &gram))
    return NULL;
  *sparsity = bits->sparsity;
  g_autofree double *shifts = find_shifts(out);
  gram.shifts = shifts;
  return ks_parallel_for(context, rows, GRAM_GRAIN, centre_rows, &gram) ? g_steal_pointer(&out)
                                                                        : NULL;
}

/* Rows this many typical distances from the origin would all get the same random features. */
#define FAR_FROM_ORIGIN 4

gboolean ks_random_features_need_centring(const KsShape *shape) {
  return shape->typical_norm > FAR_FROM_ORIGIN * shape->typical_distance;
}
