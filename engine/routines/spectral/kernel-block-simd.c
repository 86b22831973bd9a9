#include "engine/routines/spectral/kernel-block.h"

#include "engine/core/vector.h"

/* Rows taken at once: their kernel values stay in the first-level cache, their sums in registers.
 */
#define STRIP 8
#define ROW_VECTORS (KS_BLOCK / KS_LANES)
#define PREFETCH_VALUES 1024

typedef KsFloats Strip[STRIP][ROW_VECTORS];

static inline KsFloats exponential_less_1(KsFloats x) {
  KsFloats series = x * (1 + x * (1.F / 2 + x * (1.F / 6 + x * (1.F / 24 + x * (1.F / 120)))));
  return ks_floats_select(x > -0.125F, series, ks_floats_exp2(x * (float)(1 / G_LN2)) - 1);
}

static inline KsFloats power(KsFloats base, int degree) {
  KsFloats result = base;
  for (int k = 1; k < degree; k++)
    result *= base;
  return result;
}

static inline void evaluate(const float *measures, KsCurveKind kind, KsCurve curve, Strip strip) {
  float binary_rate = curve.rate * (float)(1 / G_LN2);
  for (int i = 0; i < STRIP; i++)
#pragma GCC unroll 4
    for (int j = 0; j < ROW_VECTORS; j++, measures += KS_LANES) {
      __builtin_prefetch(measures + PREFETCH_VALUES);
      KsFloats measure = ks_floats_load(measures);
      strip[i][j] = kind == KS_CURVE_EXPONENTIAL ? ks_floats_exp2(measure * binary_rate)
                    : kind == KS_CURVE_POWER     ? power(1 + measure * curve.rate, curve.degree)
                                                 : exponential_less_1(measure * curve.rate);
    }
}

static inline void multiply_right(Strip strip, const float *vector, float *out) {
  KsFloats sums[STRIP] = {0};
  for (gsize j = 0; j < ROW_VECTORS; j++) {
    KsFloats values = ks_floats_load(vector + j * KS_LANES);
    for (int i = 0; i < STRIP; i++)
      sums[i] += strip[i][j] * values;
  }
  for (int i = 0; i < STRIP; i++)
    out[i] = ks_floats_sum(sums[i]);
}

static inline void multiply_left(Strip strip, const float *restrict vector, float *restrict out) {
  for (gsize j = 0; j < ROW_VECTORS; j++) {
    KsFloats sum = strip[0][j] * vector[0];
    for (int i = 1; i < STRIP; i++)
      sum += strip[i][j] * vector[i];
    ks_floats_store(out + j * KS_LANES, ks_floats_load(out + j * KS_LANES) + sum);
  }
}

void KS_SIMD_NAME(ks_multiply_block)(const float *measures, KsBlock block, KsCurve curve,
                                     KsBlockVectors right, KsBlockVectors left) {
  Strip strip;
  for (gsize first = 0; first < block.from.count; first += STRIP) {
    /* A constant kind gives each curve a loop of its own. */
    if (curve.kind == KS_CURVE_EXPONENTIAL)
      evaluate(measures + first * KS_BLOCK, KS_CURVE_EXPONENTIAL, curve, strip);
    else if (curve.kind == KS_CURVE_POWER)
      evaluate(measures + first * KS_BLOCK, KS_CURVE_POWER, curve, strip);
    else
      evaluate(measures + first * KS_BLOCK, KS_CURVE_EXPONENTIAL_LESS_1, curve, strip);
    for (gsize k = 0; k < right.count; k++)
      multiply_right(strip, right.vectors + k * KS_BLOCK, right.products + k * KS_BLOCK + first);
    for (gsize k = 0; k < left.count; k++)
      multiply_left(strip, left.vectors + k * KS_BLOCK + first, left.products + k * KS_BLOCK);
  }
}
