#include "engine/core/simd.h"

#include <stdatomic.h>

static atomic_int chosen_level = -1;

static KsSimdLevel best_level(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
    return KS_SIMD_AVX512;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return KS_SIMD_AVX2;
#endif
  return KS_SIMD_PORTABLE;
}

const char *ks_simd_level_name(KsSimdLevel level) {
  static const char *const names[] = {"portable", "avx2", "avx512"};
  return names[level];
}

KsSimdLevel ks_simd_get_level(void) {
  if (chosen_level < 0) {
    KsSimdLevel level = best_level();
    for (KsSimdLevel lower = KS_SIMD_PORTABLE; lower < level; lower++)
      if (g_strcmp0(g_getenv("KERNELSCOPE_SIMD"), ks_simd_level_name(lower)) == 0)
        level = lower;
    chosen_level = (int)level;
  }
  return (KsSimdLevel)chosen_level;
}

gboolean ks_simd_set_level(KsSimdLevel level) {
  if (level > best_level())
    return FALSE;
  chosen_level = (int)level;
  return TRUE;
}
