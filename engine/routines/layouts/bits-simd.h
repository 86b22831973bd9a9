/* The inner loops of random-features.c. */
#pragma once

#include "engine/core/simd.h"

/* Rows of bits are padded with zeros to a multiple of this many words. */
#define KS_BITS_WORD_MULTIPLE 4

/* Sets a bit of the zeroed `words` for each value above `threshold`. Returns how many it set. */
KS_SIMD_DECLARE(gsize, ks_bits_threshold,
                (const float *values, gsize count, float threshold, guint64 *words));

/* out[j] is the number of bits that `row` shares with row j of the `count` in `rows`. */
KS_SIMD_DECLARE(void, ks_bits_count_shared,
                (const guint64 *row, const guint64 *rows, gsize count, gsize words, float *out));
