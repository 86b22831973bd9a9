#include "engine/routines/divergence.h"

#include "engine/core/cache.h"
#include "engine/routines/eigen.h"
#include "engine/routines/graph.h"
#include "engine/routines/narrow.h"

#include <math.h>
#include <string.h>

/* Added to a row's sum of Gaussians, which underflows for a point far from all others. */
#define LEAST_ROW_SUM 1e-25
/* Added to each variance, for a few rows cannot fill many axes. */
#define LEAST_VARIANCE 1e-6

typedef struct {
  const KsMatrix *forward, *backward;
} Directions;

static void list_joint_edges(gsize begin, gsize end, GArray *edges, gsize *counts,
                             gconstpointer data) {
  const Directions *walk = data;
  float share = 0.5F / (float)walk->forward->rows;
  for (gsize i = begin; i < end; i++) {
    KsRow out = ks_matrix_row(walk->forward, i), in = ks_matrix_row(walk->backward, i);
    for (gsize a = 0, b = 0; a < out.count || b < in.count; counts[i]++) {
      guint32 next_out = a < out.count ? out.indices[a] : G_MAXUINT32;
      guint32 next_in = b < in.count ? in.indices[b] : G_MAXUINT32;
      float sum =
          (next_out <= next_in ? out.values[a++] : 0) + (next_in <= next_out ? in.values[b++] : 0);
      KsEdge edge = {MIN(next_out, next_in), share * sum};
      g_array_append_val(edges, edge);
    }
  }
}

typedef struct {
  const KsMatrix *train;
  KsWalk walk;
} Request;

static gpointer build_joint(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const Request *request = arguments;
  g_autoptr(KsMatrix) forward = ks_walk_get(context, request->train, request->walk);
  if (!forward)
    return NULL;
  g_autoptr(KsMatrix) backward = ks_graph_transpose(forward);
  KsMatrix *joint = ks_graph_build(context, forward->rows, forward->rows, list_joint_edges,
                                   &(Directions){forward, backward});
  *bytes = joint ? ks_matrix_size(joint) : 0;
  return joint;
}

KsMatrix *ks_joint_probabilities_get(KsContext *context, const KsMatrix *train, KsMetric metric,
                                     double perplexity) {
  static const KsStage stage = {"Pairing neighbours", build_joint};
  return ks_stage_get(context, &stage, &(Request){train, {metric, perplexity, 0}}, "%u %d %a",
                      train->id, metric, perplexity);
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
  if (!(divergence->kernel == KS_OUTPUT_CAUCHY
            ? repel_jointly(context, weights, layout, value, gradient)
            : repel_by_row(context, weights, layout, value, gradient)))
    return FALSE;
  *value /= divergence->exaggeration;
  ks_narrow_scale(gradient, 1 / divergence->exaggeration);
  return ks_attract_by_log(context, divergence->kernel, divergence->joint, layout, value,
                           gradient) &&
         hold_size(context, divergence, layout, value, gradient);
}
