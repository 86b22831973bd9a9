/* The inner loop of the walk. */
#pragma once

#include "engine/core/simd.h"

/* Writes exp(−rate × length) for each of `count` lengths, a multiple of KS_MAXIMUM_LANES. */
KS_SIMD_DECLARE(void, ks_weigh_steps,
                (const float *lengths, gsize count, float rate, float *weights));
