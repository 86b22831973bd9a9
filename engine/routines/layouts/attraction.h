/* The pull along a symmetric graph's edges. It is summed on the other cores while the caller works
 * on the repulsion, parts of which only one core can do. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/routines/layouts/output-kernel.h"

typedef struct KsAttracting KsAttracting;

/* Must be followed by ks_attraction_finish(), even after a failure. */
KsAttracting *ks_attraction_begin(KsContext *context, KsAttraction attraction,
                                  const KsDense *layout);

/* Adds the sum to `value` and its gradient to `gradient`, and frees `attracting`. */
gboolean ks_attraction_finish(KsAttracting *attracting, double *value, KsDense *gradient);
