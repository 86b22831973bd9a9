#include "engine/routines/layouts/bits-simd.h"

#include "engine/core/vector.h"

static inline guint64 mask_above(const float *values, float threshold) {
  KsFloats floats = ks_floats_load(values);
#if KS_LANES == 16
  return _mm512_cmp_ps_mask(floats, ks_floats_fill(threshold), _CMP_GT_OQ);
#elif KS_LANES == 8
  return (guint64)_mm256_movemask_ps((KsFloats)(floats > threshold));
#else
  KsInts bits = (floats > threshold) & (KsInts){1, 2, 4, 8};
  return (guint64)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

gsize KS_SIMD_NAME(ks_bits_threshold)(const float *values, gsize count, float threshold,
                                      guint64 *words) {
  gsize k = 0, set = 0;
  for (; k + KS_LANES <= count; k += KS_LANES)
    words[k / 64] |= mask_above(values + k, threshold) << k % 64;
  for (; k < count; k++)
    words[k / 64] |= (guint64)(values[k] > threshold) << k % 64;
  for (gsize word = 0; word * 64 < count; word++)
    set += (gsize)__builtin_popcountll(words[word]);
  return set;
}

void KS_SIMD_NAME(ks_bits_count_shared)(const guint64 *row, const guint64 *rows, gsize count,
                                        gsize words, float *out) {
  for (gsize j = 0; j < count; j++, rows += words) {
    int shared = 0;
    for (gsize word = 0; word < words; word += KS_BITS_WORD_MULTIPLE)
      for (gsize k = 0; k < KS_BITS_WORD_MULTIPLE; k++)
        shared += __builtin_popcountll(row[word + k] & rows[word + k]);
    out[j] = (float)shared;
  }
}
