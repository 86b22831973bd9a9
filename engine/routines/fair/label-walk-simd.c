#include "engine/routines/fair/label-walk-simd.h"

#include "engine/core/vector.h"

void KS_SIMD_NAME(ks_weigh_steps)(const float *lengths, gsize count, float rate, float *weights) {
  float binary_rate = -rate * (float)(1 / G_LN2);
  for (gsize k = 0; k < count; k += KS_LANES)
    ks_floats_store(weights + k, ks_floats_exp2(ks_floats_load(lengths + k) * binary_rate));
}

void KS_SIMD_NAME(ks_sum_runs)(const float *weights, const guint32 *ends, gsize runs, float *sums) {
  KsInts lanes = {0};
  for (int lane = 0; lane < KS_LANES; lane++)
    lanes[lane] = lane;
  for (gsize run = 0, at = 0; run < runs; at = ends[run++]) {
    KsFloats sum = {0};
    for (; at + KS_LANES < ends[run]; at += KS_LANES)
      sum += ks_floats_load(weights + at);
    sums[run] = ks_floats_sum(sum + ks_floats_select(lanes < (int)(ends[run] - at),
                                                     ks_floats_load(weights + at), (KsFloats){0}));
  }
}
