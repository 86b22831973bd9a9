#include "engine/routines/neighbours/sketch.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <string.h>

/* A sketch's last number is the length of what the directions miss. */
#define DIRECTIONS (KS_SKETCH_COLUMNS - 1)
#define SAMPLED_ROWS 2048
#define ROUNDS 2
/* The missed parts of two near rows have about this cosine. */
#define LIKENESS 0.45F
#define CHUNK_VALUES 131072

static void clear_sketch(gpointer data) {
  KsSketch *sketch = data;
  ks_shared_unref(sketch->mean);
  ks_shared_unref(sketch->directions);
  ks_shared_unref(sketch->targets);
}

static void centre_sample(KsMatrix *sample, KsMatrix *mean) {
  int columns = (int)sample->columns;
  for (gsize i = 0; i < sample->rows; i++)
    cblas_saxpy(columns, 1 / (float)sample->rows, sample->values + i * columns, 1, mean->values, 1);
  for (gsize i = 0; i < sample->rows; i++)
    cblas_saxpy(columns, -1, mean->values, 1, sample->values + i * columns, 1);
}

static void orthonormalise(KsMatrix *directions) {
  int columns = (int)directions->columns;
  float reflections[DIRECTIONS], work[DIRECTIONS * 32];
  LAPACKE_sgeqrf_work(LAPACK_COL_MAJOR, columns, DIRECTIONS, directions->values, columns,
                      reflections, work, G_N_ELEMENTS(work));
  LAPACKE_sorgqr_work(LAPACK_COL_MAJOR, columns, DIRECTIONS, DIRECTIONS, directions->values,
                      columns, reflections, work, G_N_ELEMENTS(work));
}

/* Subspace iteration on a sample. The directions need not be the principal ones themselves. */
static gboolean find_directions(KsContext *context, const KsMatrix *train, KsSketch *sketch) {
  int count = (int)MIN(train->rows, SAMPLED_ROWS), columns = (int)train->columns;
  g_assert(count >= DIRECTIONS && columns > DIRECTIONS);
  KsRandom random = ks_random_new(0, "sketch", 0);
  g_autofree guint32 *order = ks_random_permutation(&random, train->rows);
  g_autoptr(KsMatrix) sample = ks_matrix_select_rows(train, order, count);
  g_autoptr(KsMatrix) scores = ks_matrix_new(count, DIRECTIONS);
  centre_sample(sample, sketch->mean);
  float *directions = sketch->directions->values;
  memcpy(directions, sample->values, ks_matrix_size(sketch->directions));
  orthonormalise(sketch->directions);
  for (int round = 0; round < ROUNDS; round++) {
    if (!ks_context_check(context))
      return FALSE;
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, count, DIRECTIONS, columns, 1,
                sample->values, columns, directions, columns, 0, scores->values, DIRECTIONS);
    cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, DIRECTIONS, columns, count, 1,
                scores->values, DIRECTIONS, sample->values, columns, 0, directions, columns);
    orthonormalise(sketch->directions);
  }
  return TRUE;
}

typedef struct {
  const KsSketch *sketch;
  const KsMatrix *rows;
  KsMatrix *out;
} Projection;

static void project_rows(gsize begin, gsize end, gpointer data) {
  const Projection *job = data;
  int columns = (int)job->rows->columns, count = (int)(end - begin);
  g_autofree float *centred = g_new(float, ((gsize)count * columns));
  const float *rows = job->rows->values + begin * columns, *mean = job->sketch->mean->values;
  for (gsize i = 0; i < end - begin; i++)
    for (int k = 0; k < columns; k++)
      centred[i * columns + k] = rows[i * columns + k] - mean[k];
  float *out = job->out->values + begin * KS_SKETCH_COLUMNS;
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, count, DIRECTIONS, columns, 1, centred,
              columns, job->sketch->directions->values, columns, 0, out, KS_SKETCH_COLUMNS);
  for (gsize i = 0; i < end - begin; i++, out += KS_SKETCH_COLUMNS) {
    const float *row = centred + i * columns;
    float missed = cblas_sdot(columns, row, 1, row, 1) - cblas_sdot(DIRECTIONS, out, 1, out, 1);
    out[DIRECTIONS] = sqrtf(fmaxf(missed, 0));
  }
}

static KsMatrix *project(KsContext *context, const KsSketch *sketch, const KsMatrix *rows) {
  g_autoptr(KsMatrix) out = ks_matrix_new(rows->rows, KS_SKETCH_COLUMNS);
  return ks_parallel_for(context, rows->rows, 1 + CHUNK_VALUES / rows->columns, project_rows,
                         &(Projection){sketch, rows, out})
             ? g_steal_pointer(&out)
             : NULL;
}

static gpointer build_sketch(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const KsMatrix *train = arguments;
  g_autoptr(KsSketch) sketch = ks_shared_new(sizeof *sketch, clear_sketch);
  sketch->mean = ks_matrix_new(1, train->columns);
  sketch->directions = ks_matrix_new(DIRECTIONS, train->columns);
  if (!find_directions(context, train, sketch))
    return NULL;
  sketch->targets = project(context, sketch, train);
  *bytes = train->rows * KS_SKETCH_COLUMNS * sizeof(float);
  return sketch->targets ? g_steal_pointer(&sketch) : NULL;
}

KsSketch *ks_sketch_get(KsContext *context, const KsMatrix *train) {
  static const KsStage stage = {"Sketching rows", build_sketch};
  return ks_stage_get(context, &stage, train, "%u", train->id);
}

KsMatrix *ks_sketch_queries(KsContext *context, const KsSketch *sketch, const KsMatrix *rows,
                            const KsMatrix *train) {
  KsMatrix *queries =
      rows == train ? ks_matrix_new(rows->rows, KS_SKETCH_COLUMNS) : project(context, sketch, rows);
  if (queries && rows == train)
    memcpy(queries->values, sketch->targets->values, ks_matrix_size(queries));
  for (gsize i = 0; queries && i < rows->rows; i++)
    queries->values[i * KS_SKETCH_COLUMNS + DIRECTIONS] *= LIKENESS;
  return queries;
}
