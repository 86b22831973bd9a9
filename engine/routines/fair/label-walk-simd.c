#include "engine/routines/fair/label-walk-simd.h"

#include "engine/core/vector.h"

void KS_SIMD_NAME(ks_weigh_steps)(const float *lengths, gsize count, float rate, float *weights) {
  float binary_rate = -rate * (float)(1 / G_LN2);
  for (gsize k = 0; k < count; k += KS_LANES)
    ks_floats_store(weights + k, ks_floats_exp2(ks_floats_load(lengths + k) * binary_rate));
}
