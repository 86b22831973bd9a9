/* Vectors of KS_LANES floats, for *-simd.c files only. */
#pragma once

#include "engine/core/simd.h"

#include <string.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

typedef float KsFloats __attribute__((vector_size(KS_LANES * sizeof(float))));
typedef gint32 KsInts __attribute__((vector_size(KS_LANES * sizeof(gint32))));

static inline KsFloats ks_floats_load(const float *from) {
  KsFloats floats;
  memcpy(&floats, from, sizeof floats);
  return floats;
}

static inline void ks_floats_store(float *to, KsFloats floats) {
  memcpy(to, &floats, sizeof floats);
}

static inline KsFloats ks_floats_fill(float value) {
  return value - (KsFloats){0};
}

/* `a` where `mask`, the result of a comparison, holds, and `b` elsewhere. */
static inline KsFloats ks_floats_select(KsInts mask, KsFloats a, KsFloats b) {
  return (KsFloats)((mask & (KsInts)a) | (~mask & (KsInts)b));
}

static inline KsFloats ks_floats_maximum(KsFloats a, KsFloats b) {
#if KS_LANES == 16
  return _mm512_max_ps(a, b);
#elif KS_LANES == 8
  return _mm256_max_ps(a, b);
#else
  return ks_floats_select(a > b, a, b);
#endif
}

static inline KsFloats ks_floats_minimum(KsFloats a, KsFloats b) {
#if KS_LANES == 16
  return _mm512_min_ps(a, b);
#elif KS_LANES == 8
  return _mm256_min_ps(a, b);
#else
  return ks_floats_select(a < b, a, b);
#endif
}

/* The sum of the lanes, in single precision. */
static inline float ks_floats_sum(KsFloats floats) {
  typedef float Four __attribute__((vector_size(4 * sizeof(float))));
  Four parts[KS_LANES / 4];
  memcpy(parts, &floats, sizeof parts);
  for (int part = 1; part < KS_LANES / 4; part++)
    parts[0] += parts[part];
  return (parts[0][0] + parts[0][2]) + (parts[0][1] + parts[0][3]);
}

/* 2^x for x up to 127, to a relative 3e-7; exactly 0 from -127 down. */
static inline KsFloats ks_floats_exp2(KsFloats x) {
  /* Adding this rounds x, and leaves the biased exponent in the low bits. */
  const float shifter = 0x1.8p23F + 127;
  x = ks_floats_maximum(x, ks_floats_fill(-127));
  KsFloats shifted = x + shifter;
  KsFloats fraction = x - (shifted - shifter);
  KsFloats power = fraction * 1.3264727e-3F + 9.6715129e-3F;
  power = power * fraction + 5.5507336e-2F;
  power = power * fraction + 2.4022242e-1F;
  power = power * fraction + 6.9314698e-1F;
  power = power * fraction + 1;
  typedef guint32 Bits __attribute__((vector_size(sizeof(KsFloats))));
  return power * (KsFloats)((Bits)shifted << 23);
}
