/* The inner loop of the walk. */
#pragma once

#include "engine/core/simd.h"

/* Writes exp(−rate × length) for each of `count` lengths, a multiple of KS_MAXIMUM_LANES. */
KS_SIMD_DECLARE(void, ks_weigh_steps,
                (const float *lengths, gsize count, float rate, float *weights));

/* Sums such weights over runs: run k ends at ends[k]. It may read a vector past the last. */
KS_SIMD_DECLARE(void, ks_sum_runs,
                (const float *weights, const guint32 *ends, gsize runs, float *sums));
