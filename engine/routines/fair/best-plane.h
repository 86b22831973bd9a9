/* The plane, among some axes, in which classes overlap least. The leading two axes set a few
 * classes apart and pile up the rest; this plane gives each class a place.
 *
 * It minimises the mean of −log softmax(−‖z − mₖ‖²) at each row's own class, for its place z and
 * the classes' means mₖ, plus a small penalty on the map from the whitened axes. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"

/* Rows with their classes. */
typedef struct {
  const KsDense *axes;    /* Centred. */
  const KsDense *members; /* One-hot, with a row in every class. */
} KsClassed;

/* The best of several seeded searches, as the places of the class means: a row a class. */
KsDense *ks_best_plane_arrange(KsContext *context, KsClassed rows, guint64 seed);

/* The best plane that keeps the classes close to an `arrangement`, as a map from the axes to two
 * columns. It changes smoothly with the axes, so no class changes places as a slider moves. */
KsDense *ks_best_plane_follow(KsContext *context, KsClassed rows, const KsDense *arrangement);
