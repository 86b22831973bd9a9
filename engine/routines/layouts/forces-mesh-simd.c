#include "engine/routines/layouts/forces-mesh-simd.h"

#include "engine/core/vector.h"

#define TAPS (KS_STENCIL_REACH + 1)

/* The four nodes of a cell along one axis. */
typedef float Nodes __attribute__((vector_size(4 * sizeof(float))));

static inline Nodes load_nodes(const float *from) {
  Nodes nodes;
  memcpy(&nodes, from, sizeof nodes);
  return nodes;
}

static inline float sum_nodes(Nodes nodes) {
  return (nodes[0] + nodes[2]) + (nodes[1] + nodes[3]);
}

typedef struct {
  int cell;
  Nodes values, slopes;
} Splines;

static inline Splines splines_at(float place) {
  const Nodes cubic = (Nodes){-1, 3, -3, 1} / 6, square = (Nodes){3, -6, 3, 0} / 6;
  const Nodes linear = (Nodes){-3, 0, 3, 0} / 6, constant = (Nodes){1, 4, 1, 0} / 6;
  int cell = (int)place;
  float t = place - (float)cell;
  return (Splines){cell, ((cubic * t + square) * t + linear) * t + constant,
                   (3 * cubic * t + 2 * square) * t + linear};
}

static inline void spread(const KsGrid *grid, Splines x, Splines y, float charge) {
  float *corner = ks_grid_row(grid, y.cell) + x.cell;
  gsize stride = grid->stride;
  for (gsize row = 0; row < 4; row++) {
    Nodes sum = load_nodes(corner + row * stride) + charge * x.values * y.values[row];
    memcpy(corner + row * stride, &sum, sizeof sum);
  }
}

void KS_SIMD_NAME(ks_spread_strip)(const KsMesh *mesh, gsize strip) {
  const guint32 *starts = ks_mesh_starts(mesh, strip);
  for (gsize slot = starts[0]; slot < starts[mesh->cells]; slot++) {
    Splines x = splines_at(mesh->x[slot]), y = splines_at(mesh->y[slot]);
    spread(&mesh->plain, x, y, 1);
    if (mesh->weighted.block)
      spread(&mesh->weighted, x, y, mesh->weights[slot]);
  }
}

/* Writes to line x the convolution of a run's columns with column x of the stencil. */
static void convolve_columns(const float *row, gsize stride, const KsStencil *stencil, KsSpan run,
                             float *lines) {
  for (gsize at = run.first; at < run.first + run.count + (gsize)2 * KS_STENCIL_REACH;
       at += KS_LANES) {
    KsFloats sums[TAPS] = {0};
#pragma GCC unroll 16
    for (gsize y = 0; y < TAPS; y++) {
      KsFloats pair = ks_floats_load(row + at + y * stride);
      if (y > 0)
        pair += ks_floats_load(row + at - y * stride);
      for (gsize x = 0; x < TAPS; x++)
        sums[x] += pair * stencil->taps[y][x];
    }
    for (gsize x = 0; x < TAPS; x++)
      ks_floats_store(lines + x * stride + at, sums[x]);
  }
}

static inline gboolean is_empty(const float *nodes) {
  guint64 pairs[KS_MAXIMUM_LANES / 2], any = 0;
  memcpy(pairs, nodes, sizeof pairs);
  for (gsize k = 0; k < G_N_ELEMENTS(pairs); k++)
    any |= pairs[k];
  return !any;
}

/* The next run of a row's nodes that has charge. A gap of one step is quicker to cross. */
static KsSpan find_run(const float *row, gsize first, gsize end) {
  const gsize step = KS_MAXIMUM_LANES;
  while (first < end && is_empty(row + first))
    first += step;
  gsize last = first;
  while (last < end &&
         (!is_empty(row + last) || (last + step < end && !is_empty(row + last + step))))
    last += step;
  return (KsSpan){first, last - first};
}

void KS_SIMD_NAME(ks_convolve_rows)(const KsGrid *from, const KsStencil *stencil, KsSpan rows,
                                    const KsGrid *to) {
  gsize stride = from->stride, width = ks_simd_pad(from->width);
  g_autofree float *lines = g_new0(float, (stride * TAPS));
  for (gssize y = (gssize)rows.first; y < (gssize)(rows.first + rows.count); y++)
    for (gsize at = 0; at < width;) {
      const float *row = ks_grid_row(from, y);
      KsSpan run = stencil->only_at_charges ? find_run(row, at, width) : (KsSpan){0, width};
      if (run.count)
        convolve_columns(row - KS_STENCIL_REACH, stride, stencil, run, lines);
      for (at = run.first; at < run.first + run.count; at += KS_LANES) {
        const float *middle = lines + KS_STENCIL_REACH + at;
        KsFloats sum = ks_floats_load(middle);
        for (gsize x = 1; x < TAPS; x++)
          sum += ks_floats_load(middle + x * stride - x) + ks_floats_load(middle + x * stride + x);
        ks_floats_store(ks_grid_row(to, y) + at, sum);
      }
    }
}

typedef struct {
  float value, slopes[2];
} Reading;

static inline Reading read_grid(const KsGrid *grid, Splines x, Splines y) {
  const float *corner = ks_grid_row(grid, y.cell) + x.cell;
  Nodes level = {0}, rise = {0};
  for (gsize row = 0; row < 4; row++) {
    Nodes nodes = load_nodes(corner + row * grid->stride);
    level += nodes * y.values[row];
    rise += nodes * y.slopes[row];
  }
  return (Reading){sum_nodes(level * x.values),
                   {sum_nodes(level * x.slopes), sum_nodes(rise * x.values)}};
}

static inline void read_far(const KsMesh *mesh, gsize slot, KsField *field, gsize at) {
  Splines x = splines_at(mesh->x[slot]), y = splines_at(mesh->y[slot]);
  Reading plain = read_grid(&mesh->plain, x, y);
  float weight = mesh->weights[slot];
  Reading weighted = mesh->weighted.block
                         ? read_grid(&mesh->weighted, x, y)
                         : (Reading){0, {weight * plain.slopes[0], weight * plain.slopes[1]}};
  field->sums[at] = plain.value;
  for (gsize axis = 0; axis < 2; axis++)
    field->slopes[axis][at] = weight * plain.slopes[axis] + weighted.slopes[axis];
}

/* The cells around a vector of neighbouring slots. */
typedef struct {
  gsize left, right, bottom, top;
} Surroundings;

static inline Surroundings surround(const KsMesh *mesh, gsize slot) {
  gsize strip = (gsize)mesh->y[slot] / KS_NEAR_REACH;
  return (Surroundings){MAX((gsize)mesh->x[slot], KS_NEAR_REACH) - KS_NEAR_REACH,
                        MIN((gsize)mesh->x[slot + KS_LANES - 1] + KS_NEAR_REACH + 1, mesh->cells),
                        MAX(strip, 1) - 1, MIN(strip + 2, mesh->strips)};
}

typedef struct {
  KsFloats sum, push_x, push_y;
} Near;

static inline void add_to_field(KsField *field, gsize at, Near near, float scale) {
  ks_floats_store(field->sums + at, ks_floats_load(field->sums + at) + near.sum);
  ks_floats_store(field->slopes[0] + at,
                  ks_floats_load(field->slopes[0] + at) - scale * near.push_x);
  ks_floats_store(field->slopes[1] + at,
                  ks_floats_load(field->slopes[1] + at) - scale * near.push_y);
}

/* A vector of neighbouring slots meets each point of the cells around them. */
static void add_near(const KsMesh *mesh, gsize slot, KsField *field, gsize at) {
  float area = (float)(mesh->spacing * mesh->spacing);
  float inverse_end = 1 / (KS_NEAR_REACH * KS_NEAR_REACH * area);
  Surroundings cells = surround(mesh, slot);
  KsFloats x = ks_floats_load(mesh->x + slot), y = ks_floats_load(mesh->y + slot);
  KsFloats weight = ks_floats_load(mesh->weights + slot), sum = {0}, push_x = {0}, push_y = {0};
  for (gsize other = cells.bottom; other < cells.top; other++) {
    const guint32 *starts = ks_mesh_starts(mesh, other);
    for (gsize j = starts[cells.left]; j < starts[cells.right]; j++) {
      KsFloats across = x - mesh->x[j], up = y - mesh->y[j];
      KsFloats u = 1 + area * (across * across + up * up), similar = 1 / u;
      KsFloats fade = ks_floats_maximum(1 - u * inverse_end, (KsFloats){0});
      KsFloats common = fade * fade * similar;
      KsFloats push = (weight + mesh->weights[j]) * common * (3 * inverse_end + fade * similar);
      sum += common * fade;
      push_x += push * across;
      push_y += push * up;
    }
  }
  add_to_field(field, at, (Near){sum, push_x, push_y}, 2 * area);
}

void KS_SIMD_NAME(ks_measure_field)(const KsMesh *mesh, KsSpan slots, KsField *field) {
  for (gsize at = 0; at < slots.count; at++)
    read_far(mesh, slots.first + at, field, at);
  if (KS_NEAR_REACH * mesh->spacing > 1)
    for (gsize at = 0; at < slots.count; at += KS_LANES)
      add_near(mesh, slots.first + at, field, at);
}

static void add_near_moments(const KsMesh *mesh, gsize slot, KsField *fields, gsize at) {
  float area = (float)(mesh->spacing * mesh->spacing);
  float inverse_end = 1 / (KS_NEAR_REACH * KS_NEAR_REACH * area);
  Surroundings cells = surround(mesh, slot);
  KsFloats x = ks_floats_load(mesh->x + slot), y = ks_floats_load(mesh->y + slot);
  Near plain = {0}, squared = {0};
  for (gsize other = cells.bottom; other < cells.top; other++) {
    const guint32 *starts = ks_mesh_starts(mesh, other);
    for (gsize j = starts[cells.left]; j < starts[cells.right]; j++) {
      KsFloats across = x - mesh->x[j], up = y - mesh->y[j];
      KsFloats u = 1 + area * (across * across + up * up), similar = 1 / u;
      KsFloats fade = ks_floats_maximum(1 - u * inverse_end, (KsFloats){0});
      KsFloats common = fade * fade * similar, part = common * fade;
      KsFloats push = common * (similar + 2 * inverse_end);
      plain.sum += part;
      plain.push_x += push * across;
      plain.push_y += push * up;
      push = push * similar + common * (3 * inverse_end * inverse_end);
      squared.sum += part * (similar + 3 * inverse_end);
      squared.push_x += push * across;
      squared.push_y += push * up;
    }
  }
  add_to_field(&fields[0], at, plain, 2 * area);
  add_to_field(&fields[1], at, squared, 4 * area);
}

void KS_SIMD_NAME(ks_measure_moments)(const KsMesh *mesh, KsSpan slots, KsField *fields) {
  for (gsize at = 0; at < slots.count; at++) {
    Splines x = splines_at(mesh->x[slots.first + at]), y = splines_at(mesh->y[slots.first + at]);
    for (gsize k = 0; k < 2; k++) {
      Reading reading = read_grid(k ? &mesh->squared : &mesh->plain, x, y);
      fields[k].sums[at] = reading.value;
      fields[k].slopes[0][at] = reading.slopes[0];
      fields[k].slopes[1][at] = reading.slopes[1];
    }
  }
  if (KS_NEAR_REACH * mesh->spacing > 1)
    for (gsize at = 0; at < slots.count; at += KS_LANES)
      add_near_moments(mesh, slots.first + at, fields, at);
}
