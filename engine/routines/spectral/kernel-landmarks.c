#include "engine/routines/spectral/kernel-landmarks.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/spectral/kernel-strip.h"
#include "engine/routines/spectral/primal.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>

/* Added to the landmarks' diagonal, as a share of it, so that L⁻¹ does not magnify rounding. */
#define LEAST_RIDGE 1e-4
#define RIDGE_ATTEMPTS 4

struct KsLandmarks {
  KsMatrix *train, *rows;
  KsKernel kernel;
  KsDense *factor; /* L, in the lower triangle. */
  double coverage;
};

typedef struct {
  const KsMatrix *train;
  guint64 seed;
  gsize count;
} Draw;

typedef struct {
  const KsPairs *pairs;
  KsCurve curve;
  KsDense *square;
} Filling;

typedef struct {
  const KsLandmarks *landmarks;
  KsStrip strip;
} Training;

static gpointer build_rows(KsContext *context, gconstpointer data, gsize *bytes) {
  const Draw *draw = data;
  KsRandom random = ks_random_new(draw->seed, "landmarks", 0);
  g_autofree guint32 *order = ks_random_permutation(&random, draw->train->rows);
  KsMatrix *rows = ks_matrix_select_rows(draw->train, order, draw->count);
  *bytes = ks_matrix_size(rows);
  return rows;
}

static double evaluate(KsCurve curve, double measure) {
  double x = curve.rate * measure;
  return curve.kind == KS_CURVE_POWER         ? pow(1 + x, curve.degree)
         : curve.kind == KS_CURVE_EXPONENTIAL ? exp(x)
                                              : expm1(x);
}

static void fill_block(gsize index, gsize end, gpointer data) {
  const Filling *filling = data;
  KsBlock block = ks_pairs_locate(filling->pairs, index);
  g_autofree float *scratch = NULL;
  const float *measures = ks_pairs_read(filling->pairs, index, &scratch);
  for (gsize i = 0; i < block.from.count; i++) {
    double *row = ks_dense_row(filling->square, block.from.first + i) + block.to.first;
    for (gsize j = 0; j < (block.mirrored ? block.to.count : i + 1); j++)
      row[j] = evaluate(filling->curve, measures[i * KS_BLOCK + j]);
  }
}

/* A wide kernel lacks its constant, so it is positive definite only once centred on the landmarks.
 */
static gboolean is_centred(const KsLandmarks *landmarks) {
  return landmarks->kernel.curve.kind == KS_CURVE_EXPONENTIAL_LESS_1;
}

/* The row means of a symmetric matrix, from its lower triangle. */
static KsDense *average_rows(const KsDense *square) {
  KsDense *means = ks_dense_new(square->rows, 1);
  for (gsize i = 0; i < square->rows; i++) {
    const double *row = ks_dense_row(square, i);
    double sum = row[i];
    for (gsize j = 0; j < i; j++) {
      sum += row[j];
      means->values[j] += row[j];
    }
    means->values[i] += sum;
  }
  ks_narrow_scale(means, 1 / (double)square->rows);
  return means;
}

/* Factors the kernel that `factor` holds; FALSE if the ridge is too small for that. */
static gboolean factor_square(KsLandmarks *landmarks, double ridge) {
  KsDense *square = landmarks->factor;
  gsize size = square->rows, late = size - ks_chunk_count(size, 4);
  g_autoptr(KsDense) means = average_rows(square);
  g_autoptr(KsDense) grand = ks_narrow_means(means);
  double variance = -grand->values[0], added = 0;
  for (gsize i = 0; i < size; i++) {
    double *row = ks_dense_row(square, i);
    variance += row[i] / (double)size;
    /* The constant fills the one direction that centring empties. */
    double shift = grand->values[0] + landmarks->kernel.magnitude - means->values[i];
    for (gsize j = 0; is_centred(landmarks) && j <= i; j++)
      row[j] += shift - means->values[j];
    added += i >= late ? ridge * row[i] : 0;
    row[i] *= 1 + ridge;
  }
  /* The lower triangle by rows is the upper by columns. */
  if (LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'U', (int)size, square->values, (int)size) != 0)
    return FALSE;
  /* A squared pivot is what the earlier landmarks miss of a row that is not among them. */
  double missed = -added;
  for (gsize i = late; i < size; i++)
    missed += pow(ks_dense_row(square, i)[i], 2);
  missed /= (double)(size - late);
  landmarks->coverage = missed < variance ? 1 - MAX(missed, 0) / variance : 0;
  return TRUE;
}

static void clear_landmarks(gpointer data) {
  KsLandmarks *landmarks = data;
  ks_shared_unref(landmarks->train);
  ks_shared_unref(landmarks->rows);
  ks_shared_unref(landmarks->factor);
}

static KsPairs *get_pairs(KsContext *context, const KsLandmarks *landmarks, const KsMatrix *rows) {
  return ks_pairs_get_to_landmarks(context, rows, landmarks->rows, landmarks->train,
                                   landmarks->kernel.measure);
}

KsLandmarks *ks_landmarks_new(KsContext *context, const KsMatrix *train, guint64 seed,
                              KsKernel kernel, KsLandmarkCount count) {
  static const KsStage stage = {"Choosing landmarks", build_rows};
  g_assert(count.drawn <= train->rows && count.used <= count.drawn);
  g_assert(count.used == count.drawn || count.used % KS_BLOCK == 0);
  g_autoptr(KsLandmarks) landmarks = ks_shared_new(sizeof *landmarks, clear_landmarks);
  landmarks->train = ks_shared_ref(train);
  landmarks->kernel = kernel;
  landmarks->rows = ks_stage_get(context, &stage, &(Draw){train, seed, count.drawn},
                                 "%u %" G_GUINT64_FORMAT " %zu", train->id, seed, count.drawn);
  g_autoptr(KsPairs) pairs =
      landmarks->rows ? get_pairs(context, landmarks, landmarks->rows) : NULL;
  if (!pairs)
    return NULL;
  landmarks->factor = ks_dense_new(count.used, count.used);
  gsize side = ks_chunk_count(count.used, KS_BLOCK);
  for (int attempt = 0; attempt < RIDGE_ATTEMPTS; attempt++) {
    if (!ks_parallel_for(context, side * (side + 1) / 2, 1, fill_block,
                         &(Filling){pairs, kernel.curve, landmarks->factor}))
      return NULL;
    if (factor_square(landmarks, LEAST_RIDGE * pow(10, attempt)))
      return g_steal_pointer(&landmarks);
  }
  ks_context_fail(context, KS_ERROR_NUMERIC,
                  "The kernel overflowed on these values: try the standard scale");
  return NULL;
}

double ks_landmarks_get_coverage(const KsLandmarks *landmarks) {
  return landmarks->coverage;
}

static void solve(const KsLandmarks *landmarks, CBLAS_TRANSPOSE transpose, KsDense *vectors) {
  int size = (int)vectors->rows, width = (int)vectors->columns;
  cblas_dtrsm(CblasRowMajor, CblasLeft, CblasLower, transpose, CblasNonUnit, size, width, 1,
              landmarks->factor->values, size, vectors->values, width);
}

/* Directions among the features, as weights on the landmarks. */
static KsDense *to_weights(const KsLandmarks *landmarks, const KsDense *directions) {
  KsDense *weights = ks_dense_copy(directions);
  solve(landmarks, CblasTrans, weights);
  if (is_centred(landmarks))
    ks_narrow_centre(weights);
  return weights;
}

/* The transpose of that, in place. Takes and returns NULL too. */
static KsDense *to_features(const KsLandmarks *landmarks, KsDense *sums) {
  if (!sums)
    return NULL;
  if (is_centred(landmarks))
    ks_narrow_centre(sums);
  solve(landmarks, CblasNoTrans, sums);
  return sums;
}

static KsStrip get_strip(const KsLandmarks *landmarks, const KsPairs *pairs, const KsMatrix *rows) {
  return (KsStrip){pairs, landmarks->kernel.curve, rows->rows, landmarks->factor->rows};
}

static KsDense *gather(KsContext *context, gconstpointer data, const KsDense *vectors) {
  const Training *training = data;
  return to_features(training->landmarks, ks_strip_gather(context, training->strip, vectors));
}

static KsDense *multiply_scatter(KsContext *context, gconstpointer data, const KsDense *vectors) {
  const Training *training = data;
  g_autoptr(KsDense) weights = to_weights(training->landmarks, vectors);
  return to_features(training->landmarks, ks_strip_scatter(context, training->strip, weights));
}

KsKernelSum ks_landmarks_get_sum(const KsLandmarks *landmarks, const KsDense *directions) {
  return (KsKernelSum){landmarks->kernel, ks_shared_ref(landmarks->train),
                       ks_shared_ref(landmarks->rows), to_weights(landmarks, directions)};
}

/* L⁻¹ magnifies the rounding in eigenvalues, so it is the scores that show an axis to be empty. */
static void drop_empty_axes(KsAxes *axes, double noise) {
  while (axes->found && ks_narrow_column_square(axes->scores, axes->found - 1) <= noise) {
    axes->found--;
    ks_narrow_scale_column(axes->weights, axes->found, 0);
    ks_narrow_scale_column(axes->scores, axes->found, 0);
    axes->centre->values[axes->found] = 0;
  }
  axes->supervised = MIN(axes->supervised, axes->found);
}

KsAxes *ks_landmarks_find_axes(KsContext *context, const KsLandmarks *landmarks,
                               KsAxesRequest request) {
  const KsMatrix *train = landmarks->train;
  g_autoptr(KsPairs) pairs = get_pairs(context, landmarks, train);
  if (!pairs)
    return NULL;
  Training training = {landmarks, get_strip(landmarks, pairs, train)};
  KsFeatures features = {{training.strip.columns, multiply_scatter, &training,
                          ks_kernel_noise(landmarks->kernel, train->rows)},
                         gather};
  const KsLabelKernel *labels = request.supervision.labels;
  g_autoptr(KsDense) between = labels ? gather(context, &training, labels->factor) : NULL;
  g_autoptr(KsDense) directions = ks_dense_new(training.strip.columns, request.dims);
  KsAxes axes = {.weights = directions};
  if ((labels && !between) ||
      !ks_primal_add_directions(context, &features, between, request, &axes))
    return NULL;
  g_autoptr(KsDense) weights = to_weights(landmarks, directions);
  g_autoptr(KsDense) scores = ks_strip_multiply(context, training.strip, weights);
  if (!scores)
    return NULL;
  g_autoptr(KsDense) centre = ks_narrow_means(scores);
  ks_narrow_subtract(scores, centre);
  axes.scores = scores;
  axes.centre = centre;
  drop_empty_axes(&axes, features.scatter.noise);
  for (gsize k = 0; k < axes.found; k++)
    centre->values[k] *= ks_axes_fix_sign(&axes, k);
  return ks_axes_share(axes);
}
