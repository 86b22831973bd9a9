#include "engine/routines/layouts/sampled-layout-simd.h"

#include "engine/core/vector.h"

#define VECTORS (KS_BATCH / KS_LANES)
#define LONGEST_MOVE 4
#define SOFTENING 1e-3F
#define LEAST_SQUARE 1e-12F /* Keeps logarithms and quotients finite where points coincide. */

/* log₂ x for a positive normal x, to 1e-5. */
static inline KsFloats find_log2(KsFloats x) {
  const gint32 root_half = 0x3f3504f3, fraction_bits = 0x7fffff;
  KsInts bits = (KsInts)x - root_half;
  KsFloats mantissa = (KsFloats)((bits & fraction_bits) + root_half); /* From √½ to √2. */
  KsFloats ratio = (mantissa - 1) / (mantissa + 1), square = ratio * ratio;
  KsFloats series = (square * 0.5770780F + 0.9617967F) * square + 2.8853901F; /* Of artanh. */
  return __builtin_convertvector(bits >> 23, KsFloats) + ratio * series;
}

/* x^power for a positive normal x, to about 1%. A float's bits are nearly its logarithm, and a
 * parabola takes out most of the difference. */
static inline KsFloats raise_roughly(KsFloats x, float power) {
  const gint32 fraction_bits = 0x7fffff;
  const float unit = 0x1p23F, bulge = 0.344F / unit;
  KsFloats fraction = __builtin_convertvector((KsInts)x & fraction_bits, KsFloats);
  KsFloats logarithm =
      __builtin_convertvector((KsInts)x, KsFloats) + fraction * (bulge * unit - bulge * fraction);
  KsFloats raised = ks_floats_maximum(power * logarithm + (1 - power) * 127 * unit, (KsFloats){0});
  fraction =
      __builtin_convertvector(__builtin_convertvector(raised, KsInts) & fraction_bits, KsFloats);
  return (KsFloats) __builtin_convertvector(raised - fraction * (bulge * unit - bulge * fraction),
                                            KsInts);
}

static inline KsFloats get_offset(KsBatch batch, gsize axis, gsize vector) {
  return ks_floats_load(batch.points + axis * KS_BATCH + vector * KS_LANES) -
         ks_floats_load(batch.partners + axis * batch.stride + vector * KS_LANES);
}

static inline KsFloats clip(KsFloats move) {
  return ks_floats_minimum(ks_floats_maximum(move, ks_floats_fill(-LONGEST_MOVE)),
                           ks_floats_fill(LONGEST_MOVE));
}

/* Each stage is a loop of its own, so that the processor overlaps the vectors. */
static inline __attribute__((always_inline)) void move_batch(KsBatch batch, gboolean attract) {
  KsFloats squares[VECTORS], factors[VECTORS];
  for (gsize v = 0; v < VECTORS; v++)
    squares[v] = ks_floats_fill(LEAST_SQUARE);
  for (gsize axis = 0; axis < batch.dims; axis++)
    for (gsize v = 0; v < VECTORS; v++) {
      KsFloats offset = get_offset(batch, axis, v);
      squares[v] += offset * offset;
    }
  gboolean is_rough = batch.dims == 2;
  for (gsize v = 0; v < VECTORS; v++)
    factors[v] = is_rough ? raise_roughly(squares[v], batch.b) : batch.b * find_log2(squares[v]);
  for (gsize v = 0; v < VECTORS; v++) {
    KsFloats power = batch.a * (is_rough ? factors[v] : ks_floats_exp2(factors[v]));
    factors[v] = attract ? -2 * batch.b * power / (squares[v] * (1 + power))
                         : 2 * batch.b * batch.repulsion / ((squares[v] + SOFTENING) * (1 + power));
  }
  for (gsize axis = 0; axis < batch.dims; axis++)
    for (gsize v = 0; v < VECTORS; v++) {
      float *point = batch.points + axis * KS_BATCH + v * KS_LANES;
      KsFloats move = clip(factors[v] * get_offset(batch, axis, v));
      ks_floats_store(point,
                      ks_floats_load(point) + ks_floats_load(batch.rates + v * KS_LANES) * move);
    }
}

void KS_SIMD_NAME(ks_batch_attract)(const KsBatch *batch) {
  KsBatch flat = *batch;
  flat.dims = 2;
  /* The usual case is compiled for itself. */
  if (batch->dims == 2)
    move_batch(flat, TRUE);
  else
    move_batch(*batch, TRUE);
}

void KS_SIMD_NAME(ks_batch_repel)(const KsBatch *batch) {
  move_batch(*batch, FALSE);
}

/* Each stage is a loop of its own, as above. */
void KS_SIMD_NAME(ks_batch_repel_flat)(const KsBatch *batch, const gsize *firsts, gsize count) {
  const float a = batch->a, b = batch->b;
  KsFloats pushes[2][VECTORS] = {{{0}}};
  for (gsize k = 0; k < count; k++) {
    KsBatch run = *batch;
    run.partners += firsts[k];
    KsFloats squares[VECTORS], factors[VECTORS];
    for (gsize v = 0; v < VECTORS; v++) {
      KsFloats across = get_offset(run, 0, v), up = get_offset(run, 1, v);
      squares[v] = across * across + (up * up + LEAST_SQUARE);
    }
    for (gsize v = 0; v < VECTORS; v++)
      factors[v] = raise_roughly(squares[v], b);
    for (gsize v = 0; v < VECTORS; v++)
      factors[v] = 2 * b * run.repulsion / ((squares[v] + SOFTENING) * (1 + a * factors[v]));
    for (gsize axis = 0; axis < 2; axis++)
      for (gsize v = 0; v < VECTORS; v++)
        pushes[axis][v] += clip(factors[v] * get_offset(run, axis, v));
  }
  for (gsize axis = 0; axis < 2; axis++)
    for (gsize v = 0; v < VECTORS; v++) {
      float *point = batch->points + axis * KS_BATCH + v * KS_LANES;
      ks_floats_store(point, ks_floats_load(point) +
                                 ks_floats_load(batch->rates + v * KS_LANES) * pushes[axis][v]);
    }
}
