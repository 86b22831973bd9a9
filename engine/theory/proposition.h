/* Proposition 1 of Wang, Sha and Jordan's supplement: as σ ≪ ε², UKDR's conditional objective
 * tr[G_Y (G_Z + nεI)⁻¹] tends to a constant minus (nε)⁻² times its HSIC objective tr(G_Y G_Z).
 * G is a centred Gaussian kernel matrix, and σ is the width of the one on Z = XB. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"

#define KS_PROPOSITION_ROWS 300
#define KS_PROPOSITION_FEATURES 5
#define KS_PROPOSITION_PROJECTIONS 40
/* Y is the first two coordinates of X, under a kernel of this width. */
#define KS_PROPOSITION_TARGET_SIGMA 0.5

/* The two objectives at each projection, and the least-squares line through them. */
typedef struct {
  double hsic[KS_PROPOSITION_PROJECTIONS], conditional[KS_PROPOSITION_PROJECTIONS];
  double mean_hsic, mean_conditional;
  double correlation, slope;
  double predicted_slope; /* −(nε)⁻². */
} KsProposition;
KS_DEFINE_SHARED(KsProposition)

/* X: rows drawn uniformly from the unit sphere. */
KsDense *ks_proposition_draw_rows(guint64 seed);

/* Bᵀ for one of the projections: two random orthonormal rows. */
KsDense *ks_proposition_draw_projection(guint64 seed, gsize index);

/* Measures them with UKDR's own routines, whose single precision resolves the differences between
 * projections for σ ≥ 0.01 and ε from 10⁻⁴ to 1. A cached stage. */
KsProposition *ks_proposition_get(KsContext *context, double sigma, double epsilon, guint64 seed);
