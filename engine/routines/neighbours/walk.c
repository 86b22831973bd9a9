#include "engine/routines/neighbours/walk.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/routines/neighbours/graph.h"

#include <math.h>

#define ENTROPY_TOLERANCE 1e-6
#define MAXIMUM_ITERATIONS 50
#define LONGEST_STEP 2.0
#define LEAST_PROBABILITY 1e-12
#define LEAST_SEARCHED 90
/* Past this many rows times the perplexity, a preview is thin. */
#define FULL_PREVIEW_SIZE 3e5
/* Its perplexity is rounded to stops this far apart, so that most moves find their walk cached. */
#define THIN_RATIO 1.25

static gsize count_kept(double perplexity) {
  return (gsize)ceil(3 * perplexity);
}

double ks_walk_get_step_perplexity(KsWalk walk) {
  return walk.thin ? MIN(walk.perplexity, KS_THIN_PERPLEXITY) : walk.perplexity;
}

gsize ks_walk_count_searched(KsWalk walk, gsize rows) {
  gsize least = rows > KS_HUGE_ROWS ? count_kept(KS_HUGE_PERPLEXITY) : LEAST_SEARCHED;
  /* A slider must not wait for a wider search. */
  return walk.thin ? least : MAX(count_kept(walk.perplexity), least);
}

KsWalk ks_fit_thin_walk(KsFit *fit, KsWalk walk) {
  walk.thin = fit->warm && walk.perplexity > KS_THIN_PERPLEXITY &&
              (double)fit->data->rows * walk.perplexity > FULL_PREVIEW_SIZE;
  if (!walk.thin)
    return walk;
  ks_fit_note(fit, "This preview uses only some of each row’s neighbours.");
  double stops = round(log(walk.perplexity / KS_THIN_PERPLEXITY) / log(THIN_RATIO));
  walk.perplexity = KS_THIN_PERPLEXITY * pow(THIN_RATIO, stops);
  return walk;
}

double ks_perplexity_highest(gsize rows) {
  return MAX((double)(rows - 1) / 3, 1);
}

void ks_perplexity_fit_slider(const KsShape *shape, KsRange *slider) {
  slider->maximum = CLAMP(floor(ks_perplexity_highest(shape->rows)), 3, slider->maximum);
}

typedef struct {
  double entropy, fall; /* `fall` is minus the slope of the entropy in the log of the precision. */
} Entropy;

static Entropy weigh(const KsNeighbour *neighbours, gsize count, double precision,
                     double *probabilities) {
  double total = 1, mean = 0, square = 0;
  probabilities[0] = 1; /* Energies are measured from the nearest. */
  for (gsize k = 1; k < count; k++) {
    double energy =
        precision * ((double)neighbours[k].squared_distance - neighbours[0].squared_distance);
    probabilities[k] = exp(-energy);
    total += probabilities[k];
    mean += probabilities[k] * energy;
    square += probabilities[k] * energy * energy;
  }
  for (gsize k = 0; k < count; k++)
    probabilities[k] /= total;
  mean /= total;
  return (Entropy){log(total) + mean, square / total - mean * mean};
}

/* Newton's method on the log of the precision, kept within a bracket. */
double ks_calibrate(const KsNeighbour *neighbours, gsize count, double perplexity,
                    double *probabilities) {
  gsize typical = MIN((gsize)perplexity, count - 1);
  while (typical + 1 < count &&
         neighbours[typical].squared_distance == neighbours[0].squared_distance)
    typical++;
  double scale = (double)neighbours[typical].squared_distance - neighbours[0].squared_distance;
  double at = scale > 0 ? log(3 / scale) : 0, low = -INFINITY, high = INFINITY;
  for (int iteration = 0; iteration < MAXIMUM_ITERATIONS; iteration++) {
    Entropy found = weigh(neighbours, count, exp(at), probabilities);
    double excess = found.entropy - log(perplexity);
    if (fabs(excess) < ENTROPY_TOLERANCE)
      break;
    *(excess > 0 ? &low : &high) = at;
    double step = excess / MAX(found.fall, G_MINFLOAT);
    at += CLAMP(step, -LONGEST_STEP, LONGEST_STEP);
    if (at <= low || at >= high)
      at = (low + high) / 2;
  }
  return exp(at);
}

typedef struct {
  const KsMatrix *train;
  KsWalk walk;
  const KsNeighbours *neighbours;
} Request;

static void append_step(GArray *edges, gsize to, double probability) {
  KsEdge edge = {(guint32)to, (float)probability};
  if (probability > LEAST_PROBABILITY)
    g_array_append_val(edges, edge);
}

static void list_steps(gsize begin, gsize end, GArray *edges, gsize *counts, gconstpointer data) {
  const Request *request = data;
  const KsRowOrder *order = request->walk.order;
  double perplexity = ks_walk_get_step_perplexity(request->walk);
  gsize reach = MIN(count_kept(request->walk.perplexity), request->neighbours->count);
  gsize count = MIN(count_kept(perplexity), reach);
  /* A thin walk that lacks the farther neighbours leans on the farthest that it has. */
  double lacking = (double)count_kept(request->walk.perplexity) / (double)reach;
  double evened = request->walk.thin ? MIN(perplexity * lacking, 0.9 * (double)count) : perplexity;
  g_autofree double *probabilities = g_new(double, count);
  g_autofree KsNeighbour *neighbours = g_new0(KsNeighbour, count);
  for (gsize i = begin; i < end; i++) {
    gsize row = ks_row_order_get_row(order, i);
    for (gsize k = 0; k < count; k++)
      neighbours[k] = ks_neighbours_of(request->neighbours, row)[k * reach / count];
    ks_calibrate(neighbours, count, evened, probabilities);
    guint before = edges->len;
    append_step(edges, i, request->walk.laziness);
    for (gsize k = 0; k < count; k++)
      append_step(edges, ks_row_order_get_place(order, neighbours[k].row),
                  (1 - request->walk.laziness) * probabilities[k]);
    counts[i] = edges->len - before;
  }
}

static gpointer build_walk(KsContext *context, gconstpointer arguments, gsize *bytes) {
  Request request = *(const Request *)arguments;
  const KsMatrix *train = request.train;
  g_autoptr(KsNeighbours) neighbours = ks_neighbours_get_at_least(
      context, train, request.walk.metric, ks_walk_count_searched(request.walk, train->rows));
  if (!neighbours)
    return NULL;
  request.neighbours = neighbours;
  KsMatrix *graph = ks_graph_build(context, train->rows, train->rows, list_steps, &request);
  *bytes = graph ? ks_matrix_size(graph) : 0;
  return graph;
}

KsMatrix *ks_walk_get(KsContext *context, const KsMatrix *train, KsWalk walk) {
  static const KsStage stage = {"Weighing neighbours", build_walk};
  return ks_stage_get(context, &stage, &(Request){train, walk, NULL}, "%u %d %a %a %d %u",
                      train->id, walk.metric, walk.perplexity, walk.laziness, walk.thin,
                      ks_row_order_get_hash(walk.order));
}
