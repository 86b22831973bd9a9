/* Products with the kernel C between many rows and a few landmarks, in one pass over their pairs.
 */
#pragma once

#include "engine/core/dense.h"
#include "engine/routines/spectral/kernel-block.h"

typedef struct {
  const KsPairs *pairs;
  KsCurve curve;
  gsize rows;
  gsize columns; /* The first landmarks of `pairs`: all, or a multiple of KS_BLOCK. */
} KsStrip;

/* C V. */
KsDense *ks_strip_multiply(KsContext *context, KsStrip strip, const KsDense *vectors);

/* CᵀV. */
KsDense *ks_strip_gather(KsContext *context, KsStrip strip, const KsDense *vectors);

/* CᵀHC V. */
KsDense *ks_strip_scatter(KsContext *context, KsStrip strip, const KsDense *vectors);
