/* The gap f(U*) − f(Û) that KSPCA's generalization bound (Theorem 6) is about, where it is known.
 *
 * Rows are x = 0.3y·e₁ + 0.7u for y = ±1. Then f(U) = (0.3·Uᵀe₁)², and SPCA with a linear label
 * kernel finds the one axis Û ∝ Σ(yᵢ − ȳ)xᵢ. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/core/parameter.h"

#define KS_BOUND_SIGNAL 0.3
#define KS_BOUND_NOISE 0.7
/* f(U*), and so the greatest gap. */
#define KS_BOUND_BEST (KS_BOUND_SIGNAL * KS_BOUND_SIGNAL)
#define KS_BOUND_DRAWS 200
#define KS_BOUND_MOST_SAMPLES 100000

/* u is uniform on the unit sphere, so that ‖x‖ ≤ 1 as the theorem asks, or standard normal. */
typedef enum { KS_NOISE_SPHERE, KS_NOISE_NORMAL } KsNoise;

extern const KsParameter ks_parameter_bound_delta, ks_parameter_bound_noise;

typedef struct {
  gsize dimension, samples; /* At least 1 and 2. */
  KsNoise noise;
  guint64 seed;
} KsBoundCase;

/* The noise has no favoured direction, so three lengths say all that matters of a row's u, and
 * the cost does not depend on the dimension. */
typedef struct {
  double label;
  double along; /* On e₁. */
  double
      towards; /* On the part of Σ(yᵢ − ȳ)uᵢ so far that is off e₁, or anywhere off e₁ if none. */
  double across; /* The length of the rest. */
} KsBoundRow;

/* The gap of one draw. `rows` is NULL, or receives its rows. A draw whose labels are all the same
 * learns nothing, and has the greatest gap. */
double ks_bound_draw(KsBoundCase bound, gsize draw, KsBoundRow *rows);

/* The gaps of KS_BOUND_DRAWS draws, as one rising row. A cached stage. */
KsDense *ks_bound_get_gaps(KsContext *context, KsBoundCase bound);

/* Their 1 − δ quantile, interpolated between draws. */
double ks_bound_quantile(const KsDense *gaps, double delta);
