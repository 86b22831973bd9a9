/* A table that compares each row with every other, in place of features. */
#pragma once

#include "datasets/recipes/inputs.h"
#include "engine/routines/spectral/classical-scaling.h"

/* The points at `rows`, of which the first `training` are the training rows. `used` flags the
 * table's columns. The context must not be NULL. */
KsScaled *ks_pairwise_prepare(const KsRows *rows, gsize training, const guint8 *used,
                              GPtrArray *notes, GError **error);
