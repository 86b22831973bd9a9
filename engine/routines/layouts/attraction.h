/* The pull along a symmetric graph's edges. It is summed on the other cores while the caller works
 * on the repulsion, parts of which only one core can do. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/core/matrix.h"
#include "engine/routines/layouts/output-kernel.h"

#define KS_CORE_RADIUS 0.5F

/* −Σ Aᵢⱼ Cᵢⱼ over the edges. */
typedef struct {
  KsOutputKernel kernel;
  const KsMatrix *graph;
  gboolean logarithmic; /* With ln C for C, whose pull does not fade so fast with distance. */
  float core;           /* Or else with C less this share of exp(−d²/KS_CORE_RADIUS²). */
} KsAttraction;

typedef struct KsAttracting KsAttracting;

/* Must be followed by ks_attraction_finish(), even after a failure. */
KsAttracting *ks_attraction_begin(KsContext *context, KsAttraction attraction,
                                  const KsDense *layout);

/* Adds the sum to `value` and its gradient to `gradient`, and frees `attracting`. */
gboolean ks_attraction_finish(KsAttracting *attracting, double *value, KsDense *gradient);
