#include "engine/routines/layouts/dependence.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/core/simd.h"
#include "engine/routines/layouts/attraction.h"
#include "engine/routines/neighbours/distances.h"

#include <cblas.h>
#include <math.h>

#define GRAIN 32
/* Two-step paths reach many rows, most of them faintly. Entries below this share of a typical
 * step's probability are dropped. */
#define FAINT 0.003
/* A row is tied to a neighbour by a step and a stay. Pruning drops the paths below this share of a
 * typical such tie, and samples the entries below one. It leaves a walk that is not lazy whole. */
#define FAINT_PATH 0.05

static void clear_kernel(gpointer data) {
  KsInputKernel *kernel = data;
  ks_shared_unref(kernel->values);
  ks_shared_unref(kernel->factor);
  g_free(kernel->weights);
}

typedef struct {
  KsInputKernel *kernel;
  double *diagonals, *others; /* A row's own entry, and the sum of the rest. */
} Summing;

static double sum_floats(const float *values, gsize count) {
  double sums[4] = {0};
  gsize k = 0;
  for (; k + 4 <= count; k += 4)
    for (gsize part = 0; part < 4; part++)
      sums[part] += values[k + part];
  for (; k < count; k++)
    sums[0] += values[k];
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/* Summed apart, for a narrow kernel is nearly all diagonal. */
static void average_rows(gsize begin, gsize end, gpointer data) {
  const Summing *job = data;
  const KsMatrix *values = job->kernel->values;
  for (gsize i = begin; i < end; i++) {
    KsRow row = ks_matrix_row(values, i);
    gsize own = row.indices ? ks_row_find_entry(row, i) : i;
    gboolean has_own = own < row.count && ks_row_column(row, own) == i;
    job->diagonals[i] = has_own ? row.values[own] : 0;
    job->others[i] = sum_floats(row.values, own) +
                     sum_floats(row.values + own + has_own, row.count - own - has_own);
    job->kernel->weights[i] = (job->diagonals[i] + job->others[i]) / (double)values->rows;
  }
}

/* w = K1/n − 1ᵀK1/(2n²). */
static KsInputKernel *centre_kernel(KsContext *context, const KsMatrix *values, gsize *bytes) {
  gsize rows = values->rows;
  g_autoptr(KsInputKernel) kernel = ks_shared_new(sizeof *kernel, clear_kernel);
  *kernel = (KsInputKernel){.values = ks_shared_ref(values), .weights = g_new(double, rows)};
  g_autofree double *diagonals = g_new0(double, rows), *others = g_new0(double, rows);
  if (!ks_parallel_for(context, rows, (gsize)8 * GRAIN, average_rows,
                       &(Summing){kernel, diagonals, others}))
    return NULL;
  double mean = 0;
  for (gsize i = 0; i < rows; i++)
    mean += kernel->weights[i] / (double)rows;
  for (gsize i = 0; i < rows; i++) {
    kernel->weights[i] -= mean / 2;
    kernel->diagonal -= 2 * kernel->weights[i];
    if (!ks_matrix_is_sparse(values))
      kernel->diagonal += diagonals[i];
    kernel->trace += diagonals[i];
    kernel->off_diagonal += others[i];
  }
  *bytes = ks_matrix_size(values) + rows * sizeof(double);
  return g_steal_pointer(&kernel);
}

typedef struct {
  const KsMatrix *train;
  KsWalk walk;
} WalkRequest;

KsFaint ks_walk_get_faint(KsWalk walk, gboolean pruned) {
  double step = (1 - walk.laziness) / ks_walk_get_step_perplexity(walk);
  double tie = pruned ? walk.laziness * step : 0;
  return (KsFaint){FAINT_PATH * tie, FAINT * step, tie};
}

static double average(double forward, double backward) {
  return (forward + backward) / 2;
}

/* One step either way in place of two, with the same chance of ending where it began. */
static gpointer build_thin_kernel(KsContext *context, gconstpointer arguments, gsize *bytes) {
  WalkRequest request = *(const WalkRequest *)arguments;
  request.walk.laziness *= request.walk.laziness;
  g_autoptr(KsMatrix) walk = ks_walk_get(context, request.train, request.walk);
  g_autoptr(KsMatrix) values = walk ? ks_graph_symmetrise(context, walk, average) : NULL;
  return values ? centre_kernel(context, values, bytes) : NULL;
}

static gpointer build_walk_kernel(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const WalkRequest *request = arguments;
  g_autoptr(KsMatrix) walk = ks_walk_get(context, request->train, request->walk);
  KsFaint faint = ks_walk_get_faint(request->walk, request->train->rows > KS_UNPRUNED_ROW_LIMIT);
  g_autoptr(KsMatrix) values = walk ? ks_graph_gram(context, walk, faint) : NULL;
  return values ? centre_kernel(context, values, bytes) : NULL;
}

KsInputKernel *ks_input_kernel_get_walk(KsContext *context, const KsMatrix *train, KsWalk walk) {
  static const KsStage whole = {"Building the walk kernel", build_walk_kernel},
                       thin = {"Building the walk kernel", build_thin_kernel};
  return ks_stage_get(context, walk.thin ? &thin : &whole, &(WalkRequest){train, walk},
                      "%u %d %a %a %u", train->id, walk.metric, walk.perplexity, walk.laziness,
                      ks_row_order_get_hash(walk.order));
}

typedef struct {
  const KsMatrix *train;
  double sigma;
  const KsPoints *points;
  KsMatrix *values;
} GaussianRequest;

static void fill_gaussian_rows(gsize begin, gsize end, gpointer data) {
  const GaussianRequest *request = data;
  gsize rows = request->values->rows, stride = request->values->columns;
  ks_distance_tile(request->points, (KsSpan){begin, end - begin}, request->points,
                   (KsSpan){0, rows}, request->values->values + begin * stride, stride);
  double precision = MIN(1 / (request->sigma * request->sigma), G_MAXDOUBLE);
  for (gsize i = begin; i < end; i++) {
    float *row = request->values->values + i * stride;
    for (gsize j = 0; j < rows; j++)
      row[j] = i == j ? 1 : expf((float)(-precision * row[j]));
  }
}

static gpointer build_gaussian_kernel(KsContext *context, gconstpointer arguments, gsize *bytes) {
  GaussianRequest request = *(const GaussianRequest *)arguments;
  gsize rows = request.train->rows;
  g_autoptr(KsPoints) points = ks_points_get(context, request.train, request.train);
  g_autoptr(KsMatrix) values = ks_matrix_new(rows, ks_simd_pad(rows));
  request.points = points;
  request.values = values;
  if (!points || !ks_parallel_for(context, rows, GRAIN, fill_gaussian_rows, &request))
    return NULL;
  return centre_kernel(context, values, bytes);
}

KsInputKernel *ks_input_kernel_get_gaussian(KsContext *context, const KsMatrix *train,
                                            double sigma) {
  static const KsStage stage = {"Building the Gaussian kernel", build_gaussian_kernel};
  return ks_stage_get(context, &stage, &(GaussianRequest){.train = train, .sigma = sigma}, "%u %a",
                      train->id, sigma);
}

typedef struct {
  const KsMatrix *factor;
  KsMatrix *values;
} Outer;

static void fill_outer_rows(gsize begin, gsize end, gpointer data) {
  const Outer *outer = data;
  const KsMatrix *factor = outer->factor;
  int rank = (int)factor->columns;
  gsize stride = outer->values->columns;
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)(end - begin), (int)factor->rows, rank,
              1, ks_matrix_row(factor, begin).values, rank, factor->values, rank, 0,
              outer->values->values + begin * stride, (int)stride);
}

KsInputKernel *ks_input_kernel_new_factored(KsContext *context, const KsDense *factor) {
  gsize rows = factor->rows, bytes;
  g_autoptr(KsMatrix) single = ks_matrix_new(rows, factor->columns);
  for (gsize k = 0; k < rows * factor->columns; k++)
    single->values[k] = (float)factor->values[k];
  g_autoptr(KsMatrix) values = ks_matrix_new(rows, ks_simd_pad(rows));
  if (!ks_parallel_for(context, rows, GRAIN, fill_outer_rows, &(Outer){single, values}))
    return NULL;
  KsInputKernel *kernel = centre_kernel(context, values, &bytes);
  if (kernel)
    kernel->factor = ks_shared_ref(factor);
  return kernel;
}

gboolean ks_dependence_evaluate(KsContext *context, const KsDense *layout, double *value,
                                KsDense *gradient, gpointer data) {
  const KsDependence *dependence = data;
  const KsInputKernel *input = dependence->input;
  gboolean sparse = ks_matrix_is_sparse(input->values);
  KsRepulsion repulsion = {dependence->output, input->weights, sparse ? NULL : input->values};
  *value = -input->diagonal;
  if (!sparse)
    return ks_repel(context, repulsion, layout, value, gradient, NULL);
  KsAttraction attraction = {dependence->output, input->values, FALSE, 0};
  KsAttracting *attracting = ks_attraction_begin(context, attraction, layout);
  gboolean is_repelled = ks_repel(context, repulsion, layout, value, gradient, NULL);
  return ks_attraction_finish(attracting, value, gradient) && is_repelled;
}
