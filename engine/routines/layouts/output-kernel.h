/* The kernels between the points of a layout. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/core/matrix.h"

/* The most axes that a layout may have. */
#define KS_FORCES_MAXIMUM_DIMS 100

/* 1 / (1 + d²) and exp(−d²). */
typedef enum { KS_OUTPUT_CAUCHY, KS_OUTPUT_GAUSSIAN } KsOutputKernel;

/* Σ Cᵢⱼ and Σ Cᵢⱼ² over all i ≠ j, each with its gradient. */
typedef struct {
  double sums[2];
  KsDense *gradients[2];
} KsPairMoments;

#define KS_CORE_RADIUS 0.5F

/* −Σ Aᵢⱼ Cᵢⱼ over the edges. */
typedef struct {
  KsOutputKernel kernel;
  const KsMatrix *graph;
  gboolean logarithmic; /* With ln C for C, whose pull does not fade so fast with distance. */
  float core;           /* Or else with C less this share of exp(−d²/KS_CORE_RADIUS²). */
} KsAttraction;
