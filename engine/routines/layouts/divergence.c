#include "engine/routines/layouts/divergence.h"

#include "engine/core/cache.h"
#include "engine/routines/algebra/eigen.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/layouts/attraction.h"
#include "engine/routines/neighbours/graph.h"

#include <math.h>
#include <string.h>

/* Added to a row's sum of Gaussians, which underflows for a point far from all others. */
#define LEAST_ROW_SUM 1e-25
/* Added to each variance, for a few rows cannot fill many axes. */
#define LEAST_VARIANCE 1e-6
/* The divergence goes on falling as the layout grows, and L-BFGS would follow it until single
 * precision gave out. Divided by the rows, this stops at about the usual size. */
#define TETHER 0.01
#define BRACE 0.005
/* A tie is faint below this share of a typical one. */
#define FAINT_SHARE 0.6

typedef struct {
  const KsMatrix *train;
  KsWalk walk;
} Request;

static double average(double forward, double backward) {
  return (forward + backward) / 2;
}

static gpointer build_joint(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const Request *request = arguments;
  g_autoptr(KsMatrix) forward = ks_walk_get(context, request->train, request->walk);
  KsMatrix *joint = forward ? ks_graph_symmetrise(context, forward, average) : NULL;
  if (!joint)
    return NULL;
  for (gsize k = 0; k < joint->starts[joint->rows]; k++)
    joint->values[k] /= (float)joint->rows;
  *bytes = ks_matrix_size(joint);
  return joint;
}

KsMatrix *ks_joint_probabilities_get(KsContext *context, const KsMatrix *train, KsWalk walk) {
  static const KsStage stage = {"Pairing neighbours", build_joint};
  return ks_stage_get(context, &stage, &(Request){train, walk}, "%u %d %a %d %u", train->id,
                      walk.metric, walk.perplexity, walk.thin, ks_row_order_get_hash(walk.order));
}

typedef struct {
  const KsMatrix *joint;
  double faint;
} Sampling;

static void list_sampled_edges(gsize begin, gsize end, GArray *edges, gsize *counts,
                               gconstpointer data) {
  const Sampling *sampling = data;
  for (gsize i = begin; i < end; i++) {
    KsRow row = ks_matrix_row(sampling->joint, i);
    guint before = edges->len;
    for (gsize k = 0; k < row.count; k++) {
      guint32 to = (guint32)ks_row_column(row, k);
      KsEdge edge = {to, ks_edge_sample_weight(row.values[k], (float)sampling->faint, i, to)};
      if (edge.weight > 0)
        g_array_append_val(edges, edge);
    }
    counts[i] = edges->len - before;
  }
}

static gpointer build_sampled(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const Request *request = arguments;
  g_autoptr(KsMatrix) joint = build_joint(context, arguments, bytes);
  if (!joint)
    return NULL;
  double typical = 1 / (ks_walk_get_step_perplexity(request->walk) * (double)joint->rows);
  KsMatrix *sampled = ks_graph_build(context, joint->rows, joint->rows, list_sampled_edges,
                                     &(Sampling){joint, FAINT_SHARE * typical});
  *bytes = sampled ? ks_matrix_size(sampled) : 0;
  return sampled;
}

KsMatrix *ks_joint_probabilities_sample(KsContext *context, const KsMatrix *train, KsWalk walk) {
  static const KsStage stage = {"Pairing neighbours", build_sampled};
  return ks_stage_get(context, &stage, &(Request){train, walk}, "%u %d %a %d %u", train->id,
                      walk.metric, walk.perplexity, walk.thin, ks_row_order_get_hash(walk.order));
}

KsDivergence ks_divergence_new(KsMatrix *joint, double total, KsOutputKernel kernel,
                               double exaggeration) {
  return (KsDivergence){
      .joint = joint,
      .kernel = kernel,
      .exaggeration = exaggeration / total,
      .tether = kernel == KS_OUTPUT_CAUCHY ? total * (TETHER / (double)joint->rows) : 0,
      .brace = total * (BRACE * MAX(1 - 1 / exaggeration, 0) / exaggeration),
  };
}

/* ln Σ Cᵢⱼ, given weights of ½. */
static gboolean repel_jointly(KsContext *context, const double *weights, const KsDense *layout,
                              double *value, KsDense *gradient) {
  double total = 0;
  if (!ks_repel(context, (KsRepulsion){KS_OUTPUT_CAUCHY, weights, NULL}, layout, &total, gradient,
                NULL))
    return FALSE;
  *value = log(total);
  ks_narrow_scale(gradient, 1 / total);
  return TRUE;
}

/* The mean of ln Σⱼ Cᵢⱼ, given the same. One pass finds the row sums, which weigh the second. */
static gboolean repel_by_row(KsContext *context, double *weights, const KsDense *layout,
                             double *value, KsDense *gradient) {
  double rows = (double)layout->rows, unused = 0;
  g_autofree double *sums = g_new(double, layout->rows);
  KsRepulsion repulsion = {KS_OUTPUT_GAUSSIAN, weights, NULL};
  if (!ks_repel(context, repulsion, layout, &unused, gradient, sums))
    return FALSE;
  *value = 0;
  for (gsize i = 0; i < layout->rows; i++) {
    *value += log(sums[i] + LEAST_ROW_SUM) / rows;
    weights[i] /= rows * (sums[i] + LEAST_ROW_SUM);
  }
  memset(gradient->values, 0, ks_dense_size(gradient));
  return ks_repel(context, repulsion, layout, &unused, gradient, NULL);
}

static gboolean hold_size(KsContext *context, const KsDivergence *divergence, const KsDense *layout,
                          double *value, KsDense *gradient) {
  g_autoptr(KsDense) centred = ks_dense_copy(layout);
  ks_narrow_centre(centred);
  g_autoptr(KsDense) scatter = ks_narrow_inner(centred, centred);
  g_autoptr(KsEigen) eigen = ks_eigen_dense(context, scatter);
  if (!eigen)
    return FALSE;
  gsize dims = layout->columns;
  g_autoptr(KsDense) slopes = ks_dense_new(dims, dims);
  for (gsize k = 0; k < dims; k++) {
    double variance = fabs(eigen->values->values[k]) / (double)layout->rows + LEAST_VARIANCE;
    *value += divergence->tether * variance - divergence->brace * log(variance);
    for (gsize axis = 0; axis < dims; axis++)
      ks_dense_row(slopes, k)[axis] = (divergence->tether - divergence->brace / variance) *
                                      ks_dense_row(eigen->vectors, axis)[k];
  }
  g_autoptr(KsDense) derivative = ks_narrow_product(eigen->vectors, slopes);
  ks_narrow_add_product(gradient, 2 / (double)layout->rows, centred, derivative);
  return TRUE;
}

gboolean ks_divergence_evaluate(KsContext *context, const KsDense *layout, double *value,
                                KsDense *gradient, gpointer data) {
  const KsDivergence *divergence = data;
  g_autofree double *weights = g_new(double, layout->rows);
  for (gsize i = 0; i < layout->rows; i++)
    weights[i] = 0.5;
  KsAttraction attraction = {divergence->kernel, divergence->joint, TRUE, 0};
  KsAttracting *attracting = ks_attraction_begin(context, attraction, layout);
  *value = 0;
  gboolean is_repelled = divergence->kernel == KS_OUTPUT_CAUCHY
                             ? repel_jointly(context, weights, layout, value, gradient)
                             : repel_by_row(context, weights, layout, value, gradient);
  *value /= divergence->exaggeration;
  ks_narrow_scale(gradient, 1 / divergence->exaggeration);
  gboolean is_held = is_repelled && hold_size(context, divergence, layout, value, gradient);
  return ks_attraction_finish(attracting, value, gradient) && is_held;
}
