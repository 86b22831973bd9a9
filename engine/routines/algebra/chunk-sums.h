/* A sum over rows, gathered on all cores in an order that does not depend on their number. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"

/* Adds the part from `begin` up to `end` to `sum`. It must not touch the context. */
typedef void (*KsSumFunc)(gsize begin, gsize end, gconstpointer data, double *sum);

/* Adds the parts from 0 up to `count`, in chunks of `grain`, to `sum`. */
gboolean ks_sum_chunks(KsContext *context, gsize count, gsize grain, KsSumFunc func,
                       gconstpointer data, KsDense *sum);
