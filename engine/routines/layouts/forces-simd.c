#include "engine/routines/layouts/forces-simd.h"

#include "engine/core/vector.h"

#define FAINTEST 1e-11F

/* Each loop is compiled for each kernel, and for two, three and any number of axes. */
#define SPECIALISED static inline __attribute__((always_inline))
#define DISPATCH_DIMS(loop, kernel, dims, ...)                                                     \
  ((dims) == 2   ? loop(kernel, 2, __VA_ARGS__)                                                    \
   : (dims) == 3 ? loop(kernel, 3, __VA_ARGS__)                                                    \
                 : loop(kernel, dims, __VA_ARGS__))
#define DISPATCH(loop, planes, ...)                                                                \
  ((planes).kernel == KS_OUTPUT_CAUCHY                                                             \
       ? DISPATCH_DIMS(loop, KS_OUTPUT_CAUCHY, (planes).dims, __VA_ARGS__)                         \
       : DISPATCH_DIMS(loop, KS_OUTPUT_GAUSSIAN, (planes).dims, __VA_ARGS__))

SPECIALISED KsFloats similarity(KsOutputKernel kernel, KsFloats squared) {
  return kernel == KS_OUTPUT_CAUCHY ? 1 / (1 + squared)
                                    : ks_floats_exp2(squared * (float)(-1 / G_LN2));
}

/* Minus the derivative in d² of `term`, a multiple of the similarity. */
SPECIALISED KsFloats steepness(KsOutputKernel kernel, KsFloats term, KsFloats similar) {
  return kernel == KS_OUTPUT_CAUCHY ? term * similar : term;
}

SPECIALISED void add_to(float *totals, KsFloats floats) {
  ks_floats_store(totals, ks_floats_load(totals) + floats);
}

SPECIALISED KsInts lane_numbers(void) {
  KsInts numbers = {0};
  for (int lane = 0; lane < KS_LANES; lane++)
    numbers[lane] = lane;
  return numbers;
}

/* What one point keeps in registers while it meets the others. */
typedef struct {
  KsFloats place[KS_FORCES_MAXIMUM_DIMS], force[KS_FORCES_MAXIMUM_DIMS];
  KsFloats offset[KS_FORCES_MAXIMUM_DIMS];
} Point;

SPECIALISED void start_point(Point *point, gsize dims, const float *place, gsize stride) {
  for (gsize axis = 0; axis < dims; axis++) {
    point->place[axis] = ks_floats_fill(place[axis * stride]);
    point->force[axis] = (KsFloats){0};
  }
}

SPECIALISED float repel_row(KsOutputKernel kernel, gsize dims, KsPairTile tile, gsize i) {
  gsize stride = tile.planes.stride, end = tile.columns.first + tile.columns.count;
  const float *affinities = tile.affinities ? tile.affinities->values + i * stride : NULL;
  KsFloats energy = {0}, row_sum = {0}, weight = ks_floats_fill(tile.weights[i]);
  Point point;
  start_point(&point, dims, tile.planes.axes + i, stride);
  for (gsize j = MAX(tile.columns.first, i / KS_LANES * KS_LANES); j < end; j += KS_LANES) {
    KsFloats squared = {0};
    for (gsize axis = 0; axis < dims; axis++) {
      point.offset[axis] = point.place[axis] - ks_floats_load(tile.planes.axes + axis * stride + j);
      squared += point.offset[axis] * point.offset[axis];
    }
    KsFloats similar = similarity(kernel, squared);
    if (G_UNLIKELY(j <= i))
      similar = ks_floats_select(lane_numbers() > (int)(i - j), similar, (KsFloats){0});
    KsFloats term = weight + ks_floats_load(tile.weights + j);
    if (affinities)
      term -= ks_floats_load(affinities + j);
    term *= similar;
    energy += term;
    KsFloats push = steepness(kernel, term, similar);
    for (gsize axis = 0; axis < dims; axis++) {
      point.force[axis] -= push * point.offset[axis];
      add_to(tile.column_totals + axis * stride + j, push * point.offset[axis]);
    }
    if (tile.row_sums) {
      row_sum += similar;
      add_to(tile.column_totals + dims * stride + j, similar);
    }
  }
  for (gsize axis = 0; axis < dims; axis++)
    tile.row_totals[axis * stride + i] += ks_floats_sum(point.force[axis]);
  if (tile.row_sums)
    tile.row_totals[dims * stride + i] += ks_floats_sum(row_sum);
  return ks_floats_sum(energy);
}

double KS_SIMD_NAME(ks_repel_tile)(const KsPairTile *tile) {
  double energy = 0;
  for (gsize i = tile->rows.first; i < tile->rows.first + tile->rows.count; i++)
    energy += DISPATCH(repel_row, tile->planes, *tile, i);
  return energy;
}

SPECIALISED void sum_row_moments(KsOutputKernel kernel, gsize dims, KsPairTile tile, gsize i,
                                 double *sums) {
  gsize stride = tile.planes.stride, end = tile.columns.first + tile.columns.count;
  KsFloats plain = {0}, squares = {0}, square_force[KS_FORCES_MAXIMUM_DIMS];
  Point point;
  start_point(&point, dims, tile.planes.axes + i, stride);
  for (gsize axis = 0; axis < dims; axis++)
    square_force[axis] = (KsFloats){0};
  for (gsize j = MAX(tile.columns.first, i / KS_LANES * KS_LANES); j < end; j += KS_LANES) {
    KsFloats squared = {0};
    for (gsize axis = 0; axis < dims; axis++) {
      point.offset[axis] = point.place[axis] - ks_floats_load(tile.planes.axes + axis * stride + j);
      squared += point.offset[axis] * point.offset[axis];
    }
    KsFloats similar = similarity(kernel, squared);
    if (G_UNLIKELY(j <= i))
      similar = ks_floats_select(lane_numbers() > (int)(i - j), similar, (KsFloats){0});
    /* The powers of a fainter pair would be denormal, which is slow. */
    similar = ks_floats_select(similar > FAINTEST, similar, (KsFloats){0});
    plain += similar;
    squares += similar * similar;
    KsFloats push = steepness(kernel, similar, similar), twice = similar + similar;
    for (gsize axis = 0; axis < dims; axis++) {
      KsFloats force = push * point.offset[axis];
      point.force[axis] -= force;
      square_force[axis] -= twice * force;
      add_to(tile.column_totals + axis * stride + j, force);
      add_to(tile.column_totals + (dims + axis) * stride + j, twice * force);
    }
  }
  for (gsize axis = 0; axis < dims; axis++) {
    tile.row_totals[axis * stride + i] += ks_floats_sum(point.force[axis]);
    tile.row_totals[(dims + axis) * stride + i] += ks_floats_sum(square_force[axis]);
  }
  sums[0] += ks_floats_sum(plain);
  sums[1] += ks_floats_sum(squares);
}

void KS_SIMD_NAME(ks_sum_tile_moments)(const KsPairTile *tile, double *sums) {
  sums[0] = sums[1] = 0;
  for (gsize i = tile->rows.first; i < tile->rows.first + tile->rows.count; i++)
    DISPATCH(sum_row_moments, tile->planes, *tile, i, sums);
}

/* Two floats at a time, from single loads, which beat the gather instructions on most processors.
 * The order is the one in which parting them again is quickest. */
SPECIALISED KsFloats gather_pairs(const float *places, const guint32 *indices) {
  typedef double Pairs __attribute__((vector_size(sizeof(KsFloats))));
  Pairs pairs = {0};
#pragma GCC unroll 8
  for (int k = 0; k < KS_LANES / 2; k++) {
    double pair;
    memcpy(&pair, places + (gsize)2 * indices[k / 2 * 4 + k % 2], sizeof pair);
    pairs[k] = pair;
  }
  return (KsFloats)pairs;
}

#define FOUR_FROM(k) (k), (k) + 2, (k) + KS_LANES, (k) + KS_LANES + 2
#if KS_LANES == 16
#define EVERY_OTHER(k) FOUR_FROM(k), FOUR_FROM((k) + 4), FOUR_FROM((k) + 8), FOUR_FROM((k) + 12)
#elif KS_LANES == 8
#define EVERY_OTHER(k) FOUR_FROM(k), FOUR_FROM((k) + 4)
#else
#define EVERY_OTHER(k) FOUR_FROM(k)
#endif

/* The listed points, a vector an axis. */
SPECIALISED void gather(gsize dims, const float *places, const guint32 *indices, KsFloats *axes) {
  if (dims == 2) {
    KsFloats low = gather_pairs(places, indices), high = gather_pairs(places, indices + 2);
    axes[0] = __builtin_shufflevector(low, high, EVERY_OTHER(0));
    axes[1] = __builtin_shufflevector(low, high, EVERY_OTHER(1));
    return;
  }
  for (gsize axis = 0; axis < dims; axis++) {
    KsFloats floats = {0};
#pragma GCC unroll 16
    for (int lane = 0; lane < KS_LANES; lane++)
      floats[lane] = places[indices[lane] * dims + axis];
    axes[axis] = floats;
  }
}

/* ln x for normal positive x, as e ln 2 + 2 artanh((m − 1)/(m + 1)) with m from √½ to √2. */
SPECIALISED KsFloats logarithm(KsFloats x) {
  KsInts above = (KsInts)x - (KsInts)ks_floats_fill((float)(1 / G_SQRT2));
  KsFloats mantissa = (KsFloats)((KsInts)x - (above & ~0x7fffff));
  KsFloats ratio = (mantissa - 1) / (mantissa + 1), square = ratio * ratio;
  KsFloats series = 2 + square * (2.0F / 3 + square * (2.0F / 5 + square * (2.0F / 7)));
  return __builtin_convertvector(above >> 23, KsFloats) * (float)G_LN2 + ratio * series;
}

/* Adds a vector of edges to the point's force, and returns their energies. */
SPECIALISED KsFloats add_edges(KsOutputKernel kernel, gsize dims, KsPull pull, Point *point,
                               const guint32 *indices, KsFloats weights) {
  KsFloats squared = {0};
  gather(dims, pull.places, indices, point->offset);
  for (gsize axis = 0; axis < dims; axis++) {
    point->offset[axis] = point->place[axis] - point->offset[axis];
    squared += point->offset[axis] * point->offset[axis];
  }
  KsFloats similar = similarity(kernel, squared);
  KsFloats term = pull.attraction.logarithmic ? weights : weights * similar;
  KsFloats steep = steepness(kernel, term, similar);
  if (pull.attraction.core > 0) {
    const float precision = 1 / (KS_CORE_RADIUS * KS_CORE_RADIUS);
    KsFloats core =
        pull.attraction.core * weights * similarity(KS_OUTPUT_GAUSSIAN, precision * squared);
    term -= core;
    steep -= precision * core;
  }
  for (gsize axis = 0; axis < dims; axis++)
    point->force[axis] += steep * point->offset[axis];
  if (!pull.attraction.logarithmic)
    return -term;
  return term * (kernel == KS_OUTPUT_CAUCHY ? logarithm(1 + squared) : squared);
}

SPECIALISED float attract_row(KsOutputKernel kernel, gsize dims, KsPull pull, gsize i) {
  const KsMatrix *graph = pull.attraction.graph;
  KsFloats energy = {0};
  Point point;
  start_point(&point, dims, pull.places + i * dims, 1);
  gsize k = graph->starts[i], end = graph->starts[i + 1];
  for (; k + KS_LANES <= end; k += KS_LANES)
    energy += add_edges(kernel, dims, pull, &point, graph->indices + k,
                        ks_floats_load(graph->values + k));
  if (k < end) {
    /* The last vector runs on into the next rows' edges, at no weight, if there are enough. */
    guint32 last_indices[KS_LANES] = {0};
    float last_weights[KS_LANES] = {0};
    const guint32 *indices = graph->indices + k;
    const float *weights = graph->values + k;
    if (k + KS_LANES > graph->starts[graph->rows]) {
      indices = memcpy(last_indices, indices, (end - k) * sizeof *indices);
      weights = memcpy(last_weights, weights, (end - k) * sizeof *weights);
    }
    KsInts own = lane_numbers() < (int)(end - k);
    energy += add_edges(kernel, dims, pull, &point, indices,
                        ks_floats_select(own, ks_floats_load(weights), (KsFloats){0}));
  }
  for (gsize axis = 0; axis < dims; axis++)
    pull.forces[i * dims + axis] = ks_floats_sum(point.force[axis]);
  return ks_floats_sum(energy);
}

double KS_SIMD_NAME(ks_attract_rows)(const KsPull *pull, KsSpan rows) {
  double energy = 0;
  for (gsize i = rows.first; i < rows.first + rows.count; i++)
    energy += DISPATCH(attract_row, *pull, *pull, i);
  return energy;
}
