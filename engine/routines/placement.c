#include "engine/routines/placement.h"

#include "engine/core/parallel.h"
#include "engine/routines/narrow.h"
#include "engine/routines/walk.h"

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
  double width;
  const double *places[NEIGHBOURS];
  double probabilities[NEIGHBOURS];
} Anchors;

static double cauchy(const double *a, const double *b, gsize dims, double width) {
  double sum = 0;
  for (gsize axis = 0; axis < dims; axis++)
    sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
  return 1 / (1 + sum / (width * width));
}

static const double *find_densest(const Anchors *anchors) {
  const double *best = anchors->places[0];
  double greatest = 0;
  for (gsize k = 0; k < anchors->count; k++) {
    double density = 0;
    for (gsize j = 0; j < anchors->count; j++)
      density += anchors->probabilities[j] *
                 cauchy(anchors->places[k], anchors->places[j], anchors->dims, anchors->width);
    if (density > greatest) {
      greatest = density;
      best = anchors->places[k];
    }
  }
  return best;
}

/* One mean shift, z ← Σ pC²zⱼ / Σ pC². */
static void shift(const Anchors *anchors, double *place) {
  double weights[NEIGHBOURS], total = 0;
  for (gsize k = 0; k < anchors->count; k++) {
    double similarity = cauchy(place, anchors->places[k], anchors->dims, anchors->width);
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
  const KsDense *layout;
  double width;
  KsDense *out;
} Placement;

static void place_rows(gsize begin, gsize end, gpointer data) {
  const Placement *placement = data;
  Anchors anchors = {.count = placement->neighbours->count,
                     .dims = placement->layout->columns,
                     .width = placement->width};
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
    ks_calibrate(neighbours, anchors.count, PERPLEXITY, anchors.probabilities);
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
  return neighbours &&
         ks_parallel_for(context, rows->rows, GRAIN, place_rows,
                         &(Placement){neighbours, layout, measure_width(layout), out});
}
