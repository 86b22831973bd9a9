#include "engine/routines/neighbours/placement.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/neighbours/walk.h"

#include <math.h>
#include <string.h>

#define PERPLEXITY 3
#define NEIGHBOURS 9
#define SHIFTS 10
/* Of the Cauchy kernel, in deviations of the layout. A much narrower one sets each row on top of a
 * neighbour, and the held-out error then measures the data instead of the layout. */
#define WIDTH 0.25
#define GRAIN 64

typedef struct {
  gsize count, dims;
  double squared_width;
  const double *places[NEIGHBOURS];
  const double *probabilities;
} Anchors;

static double cauchy(const Anchors *anchors, const double *a, const double *b) {
  double sum = anchors->squared_width;
  for (gsize axis = 0; axis < anchors->dims; axis++)
    sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
  return anchors->squared_width / sum;
}

static const double *find_densest(const Anchors *anchors) {
  double densities[NEIGHBOURS] = {0};
  gsize best = 0;
  for (gsize k = 0; k < anchors->count; k++) {
    densities[k] += anchors->probabilities[k];
    for (gsize j = k + 1; j < anchors->count; j++) {
      double similarity = cauchy(anchors, anchors->places[k], anchors->places[j]);
      densities[k] += anchors->probabilities[j] * similarity;
      densities[j] += anchors->probabilities[k] * similarity;
    }
    if (densities[k] > densities[best])
      best = k;
  }
  return anchors->places[best];
}

/* One mean shift, z ← Σ pC²zⱼ / Σ pC². */
static void shift(const Anchors *anchors, double *place) {
  double weights[NEIGHBOURS], total = 0;
  for (gsize k = 0; k < anchors->count; k++) {
    double similarity = cauchy(anchors, place, anchors->places[k]);
    weights[k] = anchors->probabilities[k] * similarity * similarity;
    total += weights[k];
  }
  for (gsize axis = 0; axis < anchors->dims; axis++) {
    double sum = 0;
    for (gsize k = 0; k < anchors->count; k++)
      sum += weights[k] * anchors->places[k][axis];
    place[axis] = sum / total;
  }
}

typedef struct {
  const KsNeighbours *neighbours;
  KsDense *probabilities;
} Weighing;

static void weigh_rows(gsize begin, gsize end, gpointer data) {
  const Weighing *weighing = data;
  for (gsize i = begin; i < end; i++)
    ks_calibrate(ks_neighbours_of(weighing->neighbours, i), weighing->neighbours->count, PERPLEXITY,
                 ks_dense_row(weighing->probabilities, i));
}

static gpointer build_probabilities(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const KsNeighbours *neighbours = arguments;
  g_autoptr(KsDense) probabilities = ks_dense_new(neighbours->rows, neighbours->count);
  *bytes = ks_dense_size(probabilities);
  return ks_parallel_for(context, neighbours->rows, GRAIN, weigh_rows,
                         &(Weighing){neighbours, probabilities})
             ? g_steal_pointer(&probabilities)
             : NULL;
}

typedef struct {
  const KsNeighbours *neighbours;
  const KsDense *probabilities, *layout;
  double width;
  KsDense *out;
} Placement;

static void place_rows(gsize begin, gsize end, gpointer data) {
  const Placement *placement = data;
  Anchors anchors = {.count = placement->neighbours->count,
                     .dims = placement->layout->columns,
                     .squared_width = placement->width * placement->width};
  for (gsize i = begin; i < end; i++) {
    const KsNeighbour *neighbours = ks_neighbours_of(placement->neighbours, i);
    double *place = ks_dense_row(placement->out, i);
    gsize size = anchors.dims * sizeof *place;
    if (neighbours[0].squared_distance == 0) {
      memcpy(place, ks_dense_row(placement->layout, neighbours[0].row), size);
      continue;
    }
    for (gsize k = 0; k < anchors.count; k++)
      anchors.places[k] = ks_dense_row(placement->layout, neighbours[k].row);
    anchors.probabilities = ks_dense_row(placement->probabilities, i);
    memmove(place, find_densest(&anchors), size);
    for (int round = 0; round < SHIFTS; round++)
      shift(&anchors, place);
  }
}

static double measure_width(const KsDense *layout) {
  g_autoptr(KsDense) centred = ks_dense_copy(layout);
  ks_narrow_centre(centred);
  double deviation = sqrt(ks_narrow_column_square(centred, 0) / (double)layout->rows);
  return deviation > 0 ? WIDTH * deviation : 1;
}

gboolean ks_place_by_neighbours(KsContext *context, const KsMatrix *rows, const KsMatrix *train,
                                KsMetric metric, const KsDense *layout, KsDense *out) {
  if (rows == train) {
    memcpy(out->values, layout->values, ks_dense_size(layout));
    return TRUE;
  }
  g_autoptr(KsNeighbours) neighbours = ks_neighbours_get(context, rows, train, metric, NEIGHBOURS);
  /* A stage, since every frame of an animation places the same rows. */
  static const KsStage stage = {"Weighing neighbours", build_probabilities};
  g_autoptr(KsDense) probabilities =
      neighbours
          ? ks_stage_get(context, &stage, neighbours, "%u %u %d", rows->id, train->id, metric)
          : NULL;
  return probabilities && ks_parallel_for(context, rows->rows, GRAIN, place_rows,
                                          &(Placement){neighbours, probabilities, layout,
                                                       measure_width(layout), out});
}
