#include "engine/routines/fuzzy-graph.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/routines/graph.h"
#include "engine/routines/optimiser.h"

#include <math.h>

#define SUM_TOLERANCE 1e-6
#define MAXIMUM_ITERATIONS 100
#define LEAST_WIDTH 1e-3 /* As a share of the mean distance to the neighbours. */
/* Neighbours are found in multiples of this, so that one search serves the whole slider. */
#define SEARCH_MULTIPLE 90
#define CURVE_SAMPLES 300
#define CURVE_REACH 3.0

typedef struct {
  const KsMatrix *train;
  KsMetric metric;
  gsize count;
  const KsNeighbours *neighbours;
} Request;

/* The cosine distance, 1 − cos, is half the squared distance between unit rows. */
static double get_distance(KsNeighbour neighbour, KsMetric metric) {
  double square = neighbour.squared_distance;
  return metric == KS_METRIC_COSINE ? square / 2 : sqrt(square);
}

/* The rate at which Σ exp(−rate · gap) is log₂(count + 1), or `highest` if ties keep the sum above
 * that. The sum is convex, so Newton's method rises to the root without passing it. */
static double find_rate(const double *gaps, gsize count, double highest) {
  double rate = 0;
  for (int iteration = 0; iteration < MAXIMUM_ITERATIONS && rate < highest; iteration++) {
    double excess = -log2((double)count + 1), fall = 0;
    for (gsize k = 0; k < count; k++) {
      double weight = exp(-rate * gaps[k]);
      excess += weight;
      fall += weight * gaps[k];
    }
    if (excess < SUM_TOLERANCE || fall == 0)
      break;
    rate = MIN(rate + excess / fall, highest);
  }
  return rate;
}

static void list_memberships(gsize begin, gsize end, GArray *edges, gsize *counts,
                             gconstpointer data) {
  const Request *request = data;
  gsize count = MIN(request->count, request->neighbours->count);
  g_autofree double *gaps = g_new(double, count);
  for (gsize i = begin; i < end; i++) {
    const KsNeighbour *neighbours = ks_neighbours_of(request->neighbours, i);
    double nearest = 0, total = 0; /* The nearest that is not a duplicate. */
    for (gsize k = 0; k < count; k++) {
      double distance = get_distance(neighbours[k], request->metric);
      nearest = nearest > 0 ? nearest : distance;
      gaps[k] = distance - nearest;
      total += distance;
    }
    double rate = total > 0 ? find_rate(gaps, count, (double)(count + 1) / total / LEAST_WIDTH) : 0;
    for (gsize k = 0; k < count; k++) {
      KsEdge edge = {neighbours[k].row, (float)exp(-rate * gaps[k])};
      g_array_append_val(edges, edge);
    }
    counts[i] = count;
  }
}

typedef struct {
  const KsMatrix *graph, *reversed;
} Directions;

/* The chance that either direction of an edge holds. */
static void list_unions(gsize begin, gsize end, GArray *edges, gsize *counts, gconstpointer data) {
  const Directions *directions = data;
  for (gsize i = begin; i < end; i++) {
    KsRow out = ks_matrix_row(directions->graph, i), in = ks_matrix_row(directions->reversed, i);
    guint before = edges->len;
    for (gsize j = 0, k = 0; j < out.count || k < in.count;) {
      guint32 ahead = j < out.count ? (guint32)ks_row_column(out, j) : G_MAXUINT32;
      guint32 behind = k < in.count ? (guint32)ks_row_column(in, k) : G_MAXUINT32;
      double forward = ahead <= behind ? out.values[j++] : 0;
      double backward = behind <= ahead ? in.values[k++] : 0;
      KsEdge edge = {MIN(ahead, behind), (float)(forward + backward - forward * backward)};
      if (edge.weight > 0)
        g_array_append_val(edges, edge);
    }
    counts[i] = edges->len - before;
  }
}

static gpointer build_graph(KsContext *context, gconstpointer arguments, gsize *bytes) {
  Request request = *(const Request *)arguments;
  gsize rows = request.train->rows;
  gsize searched = ks_chunk_count(request.count, SEARCH_MULTIPLE) * SEARCH_MULTIPLE;
  g_autoptr(KsNeighbours) neighbours =
      ks_neighbours_get(context, request.train, request.train, request.metric, searched);
  request.neighbours = neighbours;
  g_autoptr(KsMatrix) directed =
      neighbours ? ks_graph_build(context, rows, rows, list_memberships, &request) : NULL;
  if (!directed)
    return NULL;
  g_autoptr(KsMatrix) reversed = ks_graph_transpose(directed);
  KsMatrix *graph =
      ks_graph_build(context, rows, rows, list_unions, &(Directions){directed, reversed});
  *bytes = graph ? ks_matrix_size(graph) : 0;
  return graph;
}

KsMatrix *ks_fuzzy_graph_get(KsContext *context, const KsMatrix *train, KsMetric metric,
                             gsize count) {
  static const KsStage stage = {"Weighing neighbours", build_graph};
  return ks_stage_get(context, &stage, &(Request){train, metric, count, NULL}, "%u %d %zu",
                      train->id, metric, count);
}

/* A KsObjectiveFunc of (a, b). At distance 0 every curve fits. */
static gboolean measure_misfit(KsContext *context, const KsDense *point, double *value,
                               KsDense *gradient, gpointer data) {
  double min_dist = *(const double *)data, a = point->values[0], b = point->values[1];
  *value = 0;
  for (int sample = 1; sample < CURVE_SAMPLES; sample++) {
    double distance = CURVE_REACH * sample / (CURVE_SAMPLES - 1);
    double power = pow(distance, 2 * b), curve = 1 / (1 + a * power);
    double misfit = curve - exp(-MAX(distance - min_dist, 0));
    double slope = -2 * misfit * curve * curve * power;
    *value += misfit * misfit;
    gradient->values[0] += slope;
    gradient->values[1] += slope * 2 * a * log(distance);
  }
  return TRUE;
}

gboolean ks_fuzzy_curve_fit(KsContext *context, double min_dist, KsFuzzyCurve *curve) {
  g_autoptr(KsOptimiser) optimiser =
      ks_optimiser_new(&(KsDense){1, 2, (double[]){1, 1}}, measure_misfit, &min_dist);
  KsStep outcome = KS_STEP_MORE;
  for (int iteration = 0; iteration < MAXIMUM_ITERATIONS && outcome == KS_STEP_MORE; iteration++)
    outcome = ks_optimiser_step(context, optimiser);
  const double *best = ks_optimiser_get_point(optimiser)->values;
  *curve = (KsFuzzyCurve){best[0], best[1]};
  return outcome != KS_STEP_FAILED;
}
