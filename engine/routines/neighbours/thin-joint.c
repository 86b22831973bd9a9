#include "engine/routines/neighbours/thin-joint.h"

#include "engine/core/cache.h"
#include "engine/routines/neighbours/graph.h"
#include "engine/routines/neighbours/walk.h"

#include <math.h>

#define KEPT ((gsize)3 * KS_THIN_PERPLEXITY)

typedef struct {
  const KsMatrix *train;
  KsMetric metric;
  gsize reach;
  const KsNeighbours *neighbours;
} Request;

static void list_halves(gsize begin, gsize end, GArray *edges, gsize *counts, gconstpointer data) {
  const Request *request = data;
  for (gsize i = begin; i < end; i++) {
    KsNeighbour kept[KEPT];
    double probabilities[KEPT];
    KsEdge halves[KEPT];
    for (gsize k = 0; k < KEPT; k++)
      kept[k] = ks_neighbours_of(request->neighbours, i)[k * request->reach / KEPT];
    ks_calibrate(kept, KEPT, KS_THIN_PERPLEXITY, probabilities);
    for (gsize k = 0; k < KEPT; k++)
      halves[k] =
          (KsEdge){kept[k].row, (float)(probabilities[k] / 2 / (double)request->train->rows)};
    g_array_append_vals(edges, halves, KEPT);
    counts[i] = KEPT;
  }
}

static double add(double forward, double backward) {
  return forward + backward;
}

static gpointer build_joint(KsContext *context, gconstpointer arguments, gsize *bytes) {
  Request request = *(const Request *)arguments;
  gsize rows = request.train->rows;
  g_autoptr(KsNeighbours) neighbours =
      ks_neighbours_get_at_least(context, request.train, request.metric, request.reach);
  request.neighbours = neighbours;
  g_autoptr(KsMatrix) halves =
      neighbours ? ks_graph_build(context, rows, rows, list_halves, &request) : NULL;
  KsMatrix *joint = halves ? ks_graph_symmetrise(context, halves, add) : NULL;
  *bytes = joint ? ks_matrix_size(joint) : 0;
  return joint;
}

KsMatrix *ks_thin_joint_get(KsContext *context, const KsMatrix *train, KsMetric metric,
                            double perplexity) {
  static const KsStage stage = {"Pairing neighbours", build_joint};
  gsize reach = MIN(ks_perplexity_count_neighbours(perplexity), train->rows - 1);
  g_assert(reach >= KEPT);
  return ks_stage_get(context, &stage, &(Request){train, metric, reach, NULL}, "%u %d %zu",
                      train->id, metric, reach);
}
