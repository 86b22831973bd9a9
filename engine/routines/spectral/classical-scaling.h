/* Torgerson's classical scaling, with Gower's formula for the rows that are held out. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/matrix.h"

typedef struct {
  KsMatrix *train, *test;
  double negative_share; /* The least eigenvalue's size, if it is below 0, over the greatest. */
} KsScaled;
KS_DEFINE_SHARED(KsScaled)

/* The rows at `places` of a table of squared distances, of which the first `training` set the axes.
 * Both matrices carry the table. */
KsScaled *ks_classical_scaling(KsContext *context, const KsMatrix *squares, const guint32 *places,
                               gsize training, gsize count);
