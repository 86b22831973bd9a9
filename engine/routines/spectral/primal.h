/* The orthonormal directions w with the greatest wᵀΦᵀMΦw, sought among the columns of Φ.
 *
 * ΦᵀMΦ = s·BBᵀ + (1 − s)·ΦᵀHΦ with B = ΦᵀY, so no vector as long as a column is iterated on. */
#pragma once

#include "engine/routines/spectral/axes.h"

/* Features Φ, known by their products. */
typedef struct {
  KsOperator scatter; /* ΦᵀHΦ. */
  /* ΦᵀV for centred columns V, given the scatter's `data`. It serves a warm start, and is NULL
   * where products are too cheap to need one. */
  KsDense *(*gather)(KsContext *context, gconstpointer data, const KsDense *vectors);
} KsFeatures;

/* Fills axes->weights from column axes->found on, with directions orthogonal to the earlier ones,
 * and counts them. `between` is B, or NULL without supervision. */
gboolean ks_primal_add_directions(KsContext *context, const KsFeatures *features,
                                  const KsDense *between, KsAxesRequest request, KsAxes *axes);
