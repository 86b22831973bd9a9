#include "engine/groups/clusters.h"

#include "engine/core/cache.h"
#include "engine/core/fairness.h"
#include "engine/core/memory.h"
#include "engine/groups/leiden.h"
#include "engine/routines/neighbours/graph.h"
#include "engine/routines/neighbours/neighbours.h"
#include "engine/routines/neighbours/walk.h"

#include <math.h>

#define PERPLEXITY 10
#define LEAST_WEIGHT 1e-6
#define SPREADING_STEPS 60
/* The share of a class's weight that goes on at each step. */
#define SPREADING_REACH 0.95

const KsParameter ks_parameter_resolution = {
    .name = "resolution",
    .title = "Resolution",
    .help = "Higher values give more and smaller clusters.",
    .allowed = {0.001, 100},
    .slider = {0.05, 5},
    .scale = KS_SLIDER_LOG,
    .initial = 0.5,
};

static void list_edges(gsize begin, gsize end, GArray *edges, gsize *counts, gconstpointer data) {
  const KsNeighbours *neighbours = data;
  for (gsize row = begin; row < end; row++) {
    counts[row] = MIN(neighbours->count, KS_CLUSTER_NEIGHBOURS);
    const KsNeighbour *nearest = ks_neighbours_of(neighbours, row);
    double weights[KS_CLUSTER_NEIGHBOURS];
    ks_calibrate(nearest, counts[row], CLAMP(0.8 * (double)counts[row], 1, PERPLEXITY), weights);
    for (gsize k = 0; k < counts[row]; k++)
      g_array_append_val(edges, ((KsEdge){nearest[k].row, (float)fmax(weights[k], LEAST_WEIGHT)}));
  }
}

/* A tie is the chance of a step between two rows, either way. */
static gpointer build_graph(KsContext *context, gconstpointer data, gsize *bytes) {
  const KsMatrix *rows = data;
  g_autoptr(KsNeighbours) neighbours =
      ks_neighbours_get_at_least(context, rows, KS_METRIC_EUCLIDEAN, KS_CLUSTER_NEIGHBOURS);
  g_autoptr(KsMatrix) directed =
      neighbours ? ks_graph_build(context, rows->rows, rows->rows, list_edges, neighbours) : NULL;
  KsMatrix *graph = directed ? ks_graph_add_reverse(context, directed) : NULL;
  *bytes = graph ? ks_matrix_size(graph) : 0;
  return graph;
}

static KsMatrix *get_graph(KsContext *context, const KsProblem *problem) {
  static const KsStage stage = {"Linking neighbours", build_graph};
  if (ks_problem_count_points(problem) < 3 || problem->shape.typical_distance == 0) {
    ks_context_fail(context, KS_ERROR_DATA,
                    "Finding groups needs at least 3 rows, not all the same");
    return NULL;
  }
  g_autoptr(KsMatrix) rows = ks_problem_get_all_rows(context, problem);
  return rows ? ks_stage_get(context, &stage, rows, "%u", rows->id) : NULL;
}

KsLabels *ks_clusters_find(KsContext *context, const KsProblem *problem, double resolution) {
  g_autoptr(KsMatrix) graph = get_graph(context, problem);
  return graph ? ks_leiden(context, graph, resolution, problem->seed) : NULL;
}

/* Each class starts with the same weight, however many of its rows were named. */
static KsDense *weigh_seeds(const KsLabels *seeds) {
  g_autofree double *sizes = g_new0(double, seeds->class_count);
  for (gsize point = 0; point < seeds->count; point++)
    if (ks_labels_has(seeds, point))
      sizes[seeds->classes[point]]++;
  KsDense *start = ks_dense_new(seeds->count, seeds->class_count);
  for (gsize point = 0; point < seeds->count; point++)
    if (ks_labels_has(seeds, point))
      ks_dense_row(start, point)[seeds->classes[point]] = 1 / sizes[seeds->classes[point]];
  return start;
}

static KsDense *spread(KsContext *context, const KsMatrix *graph, const KsDense *start) {
  g_autofree double *strengths = g_new0(double, graph->rows);
  for (gsize point = 0; point < graph->rows; point++)
    for (gsize k = graph->starts[point]; k < graph->starts[point + 1]; k++)
      strengths[point] += graph->values[k];
  KsDense *weights = ks_dense_copy(start);
  for (int step = 0; weights && step < SPREADING_STEPS; step++) {
    g_autoptr(KsDense) last = weights;
    weights = ks_graph_multiply(context, graph, last);
    for (gsize k = 0; weights && k < start->rows * start->columns; k++)
      weights->values[k] =
          (SPREADING_REACH * weights->values[k] + start->values[k]) / strengths[k / start->columns];
  }
  return weights;
}

KsLabels *ks_classes_spread(KsContext *context, const KsProblem *problem, const KsLabels *seeds,
                            float *confidences) {
  if (!ks_labels_vary(seeds)) {
    ks_context_fail(context, KS_ERROR_DATA, "Suggesting groups needs rows of at least two");
    return NULL;
  }
  if (!ks_memory_check(3.0 * sizeof(double) * (double)(seeds->count * seeds->class_count),
                       ks_memory_get_available(), &context->error, "Suggesting %zu groups",
                       seeds->class_count))
    return NULL;
  g_autoptr(KsMatrix) graph = get_graph(context, problem);
  g_autoptr(KsDense) start = weigh_seeds(seeds);
  g_autoptr(KsDense) weights = graph ? spread(context, graph, start) : NULL;
  KsLabels *labels = weights ? ks_labels_select(seeds, NULL, seeds->count) : NULL;
  for (gsize point = 0; labels && point < seeds->count; point++) {
    const double *row = ks_dense_row(weights, point);
    gsize best = 0;
    double total = 0;
    for (gsize k = 0; k < weights->columns; k++) {
      best = row[k] > row[best] ? k : best;
      total += row[k];
    }
    confidences[point] = ks_labels_has(seeds, point) ? 1
                         : total > 0                 ? (float)(row[best] / total)
                                                     : NAN;
    if (!ks_labels_has(seeds, point) && total > 0)
      labels->classes[point] = (gint32)best;
  }
  return labels;
}
