/* Places new rows in a layout by their nearest training rows. It suits any neighbour method. */
#pragma once

#include "engine/core/dense.h"
#include "engine/routines/neighbours/neighbours.h"

/* Fills `out` with a place for each of `rows`: the mode, under the Cauchy kernel, of where its
 * neighbours lie in `layout`. A row equal to a training row takes that row's coordinates. */
gboolean ks_place_by_neighbours(KsContext *context, const KsMatrix *rows, const KsMatrix *train,
                                KsMetric metric, const KsDense *layout, KsDense *out);
