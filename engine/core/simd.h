/* Run-time choice between the builds of a *-simd.c file.
 *
 * Declare with KS_SIMD_DECLARE(void, ks_add, (float *a, gsize n)), define as
 * KS_SIMD_NAME(ks_add) with the types of vector.h, and call as KS_SIMD(ks_add)(a, n). */
#pragma once

#include <glib.h>

typedef enum { KS_SIMD_PORTABLE, KS_SIMD_AVX2, KS_SIMD_AVX512 } KsSimdLevel;

/* The widest vector, in floats. Pad arrays to a multiple of it to need no remainder loop. */
#define KS_MAXIMUM_LANES 16

/* The level in use: the processor's best, unless KERNELSCOPE_SIMD names a lower one. */
KsSimdLevel ks_simd_get_level(void);

/* Uses `level` from now on, so that tests can compare them. FALSE if the processor lacks it. */
gboolean ks_simd_set_level(KsSimdLevel level);

/* "portable", "avx2" or "avx512". */
const char *ks_simd_level_name(KsSimdLevel level);

static inline gsize ks_simd_pad(gsize count) {
  return (count + KS_MAXIMUM_LANES - 1) / KS_MAXIMUM_LANES * KS_MAXIMUM_LANES;
}

#define KS_SIMD_NAME(name) G_PASTE(name##_, KS_SIMD_SUFFIX)

#define KS_SIMD_DECLARE(result, name, parameters)                                                  \
  result name##_portable parameters;                                                               \
  result name##_avx2 parameters;                                                                   \
  result name##_avx512 parameters

#ifdef __x86_64__
#define KS_SIMD(name)                                                                              \
  (ks_simd_get_level() == KS_SIMD_AVX512 ? name##_avx512                                           \
   : ks_simd_get_level() == KS_SIMD_AVX2 ? name##_avx2                                             \
                                         : name##_portable)
#else
#define KS_SIMD(name) name##_portable
#endif
