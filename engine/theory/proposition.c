#include "engine/theory/proposition.h"

#include "engine/core/cache.h"
#include "engine/core/random.h"
#include "engine/routines/layouts/dependence.h"

#include <cblas.h>
#include <math.h>

#define ROWS KS_PROPOSITION_ROWS
#define FEATURES KS_PROPOSITION_FEATURES
#define PROJECTIONS KS_PROPOSITION_PROJECTIONS
#define DIMS 2

typedef struct {
  double sigma, epsilon;
  guint64 seed;
} Request;

static void normalise(double *vector) {
  cblas_dscal(FEATURES, 1 / cblas_dnrm2(FEATURES, vector, 1), vector, 1);
}

static KsDense *draw_directions(KsRandom random, gsize count) {
  KsDense *directions = ks_dense_new(count, FEATURES);
  for (gsize k = 0; k < count * FEATURES; k++)
    directions->values[k] = ks_random_normal(&random);
  for (gsize i = 0; i < count; i++)
    normalise(ks_dense_row(directions, i));
  return directions;
}

KsDense *ks_proposition_draw_rows(guint64 seed) {
  return draw_directions(ks_random_new(seed, "proposition rows", 0), ROWS);
}

KsDense *ks_proposition_draw_projection(guint64 seed, gsize index) {
  KsDense *axes = draw_directions(ks_random_new(seed, "proposition projection", index), DIMS);
  double *first = ks_dense_row(axes, 0), *second = ks_dense_row(axes, 1);
  cblas_daxpy(FEATURES, -cblas_ddot(FEATURES, first, 1, second, 1), first, 1, second, 1);
  normalise(second);
  return axes;
}

static gpointer build_target(KsContext *context, gconstpointer rows, gsize *bytes) {
  g_autoptr(KsMatrix) target = ks_matrix_new(ROWS, DIMS);
  for (gsize i = 0; i < ROWS; i++)
    for (gsize axis = 0; axis < DIMS; axis++)
      target->values[i * DIMS + axis] = (float)ks_dense_row(rows, i)[axis];
  *bytes = ks_matrix_size(target);
  return g_steal_pointer(&target);
}

/* Y is a stage so that its kernel, which is keyed by Y's identity, is built once for a seed. */
static KsInputKernel *get_target_kernel(KsContext *context, const KsDense *rows, guint64 seed) {
  static const KsStage stage = {"Drawing points", build_target};
  g_autoptr(KsMatrix) target = ks_stage_get(context, &stage, rows, "%" G_GUINT64_FORMAT, seed);
  return target ? ks_input_kernel_get_gaussian(context, target, KS_PROPOSITION_TARGET_SIGMA) : NULL;
}

static void fit_line(KsProposition *result) {
  for (gsize i = 0; i < PROJECTIONS; i++) {
    result->mean_hsic += result->hsic[i] / PROJECTIONS;
    result->mean_conditional += result->conditional[i] / PROJECTIONS;
  }
  double xx = 0, xy = 0, yy = 0;
  for (gsize i = 0; i < PROJECTIONS; i++) {
    double x = result->hsic[i] - result->mean_hsic;
    double y = result->conditional[i] - result->mean_conditional;
    xx += x * x;
    xy += x * y;
    yy += y * y;
  }
  result->slope = xy / xx;
  result->correlation = xy / sqrt(xx * yy);
}

static gpointer build(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const Request *request = arguments;
  g_autoptr(KsDense) rows = ks_proposition_draw_rows(request->seed);
  g_autoptr(KsInputKernel) target = get_target_kernel(context, rows, request->seed);
  if (!target)
    return NULL;
  /* The many short loops below would each report as if they were the whole. */
  context->activity = NULL;
  KsDependence dependence = {target, KS_OUTPUT_GAUSSIAN, request->epsilon};
  g_autoptr(KsProposition) result = ks_shared_new(sizeof *result, NULL);
  g_autoptr(KsDense) layout = ks_dense_new(ROWS, DIMS);
  g_autoptr(KsDense) unused_gradient = ks_dense_new(ROWS, DIMS);
  for (gsize i = 0; i < PROJECTIONS; i++) {
    g_autoptr(KsDense) axes = ks_proposition_draw_projection(request->seed, i);
    /* The output kernel has unit width, so the layout is in units of σ. */
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, ROWS, DIMS, FEATURES, 1 / request->sigma,
                rows->values, FEATURES, axes->values, FEATURES, 0, layout->values, DIMS);
    double negated = 0;
    if (!ks_dependence_evaluate(context, layout, &negated, unused_gradient, &dependence) ||
        !ks_conditional_evaluate(context, layout, &result->conditional[i], unused_gradient,
                                 &dependence))
      return NULL;
    result->hsic[i] = -negated;
  }
  fit_line(result);
  result->predicted_slope = -pow(ROWS * request->epsilon, -2);
  *bytes = sizeof *result;
  return g_steal_pointer(&result);
}

KsProposition *ks_proposition_get(KsContext *context, double sigma, double epsilon, guint64 seed) {
  static const KsStage stage = {"Measuring both objectives", build};
  return ks_stage_get(context, &stage, &(Request){sigma, epsilon, seed}, "%a %a %" G_GUINT64_FORMAT,
                      sigma, epsilon, seed);
}
