#include "engine/routines/neighbours/fuzzy-graph.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/routines/algebra/optimiser.h"
#include "engine/routines/neighbours/graph.h"

#include <math.h>

#define SUM_TOLERANCE 1e-6
#define MAXIMUM_ITERATIONS 100
#define LEAST_WIDTH 1e-3 /* As a share of the mean distance to the neighbours. */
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

/* The chance that either direction of an edge holds. */
static double unite(double forward, double backward) {
  return forward + backward - forward * backward;
}

static gpointer build_graph(KsContext *context, gconstpointer arguments, gsize *bytes) {
  Request request = *(const Request *)arguments;
  gsize rows = request.train->rows;
  g_autoptr(KsNeighbours) neighbours =
      ks_neighbours_get_at_least(context, request.train, request.metric, request.count);
  request.neighbours = neighbours;
  g_autoptr(KsMatrix) directed =
      neighbours ? ks_graph_build(context, rows, rows, list_memberships, &request) : NULL;
  if (!directed)
    return NULL;
  KsMatrix *graph = ks_graph_symmetrise(context, directed, unite);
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
