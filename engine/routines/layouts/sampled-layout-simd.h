/* The inner loops of sampled-layout.c. */
#pragma once

#include "engine/core/simd.h"

/* The points that move together: several vectors, whose long calculations overlap. */
#define KS_BATCH 64

/* A batch of points, each with one partner. Coordinates lie an axis after another. */
typedef struct {
  float a, b; /* Of the curve q = 1 / (1 + a·d^2b). */
  gsize dims;
  float *points;         /* Axes are KS_BATCH apart. */
  const float *partners; /* Axes are `stride` apart. */
  gsize stride;
  const float *rates; /* One a point; 0 leaves it still. */
  float repulsion;    /* What each partner that repels counts for. */
} KsBatch;

/* Moves each point down the gradient of −log q, clipped to ±4 along each axis. On two axes it is
 * right to about 1%. */
KS_SIMD_DECLARE(void, ks_batch_attract, (const KsBatch *batch));

/* Likewise for −log(1 − q), softened where the two nearly touch. */
KS_SIMD_DECLARE(void, ks_batch_repel, (const KsBatch *batch));

/* The same on two axes, to about 1%, from several runs of partners at once. Each run starts at one
 * of `firsts`. */
KS_SIMD_DECLARE(void, ks_batch_repel_flat,
                (const KsBatch *batch, const gsize *firsts, gsize count));
