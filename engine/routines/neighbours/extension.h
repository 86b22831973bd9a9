/* Extends a spectral layout to new rows, by a method's own formula over their neighbours. */
#pragma once

#include "engine/core/fit.h"
#include "engine/routines/neighbours/neighbours.h"

/* Writes the coordinates of new row `row` to the zeroed `place`. It runs in a parallel chunk. */
typedef void (*KsExtendFunc)(const KsFit *fit, const KsNeighbours *neighbours, gsize row,
                             double *place, gconstpointer data);

/* Fills `out` from each row's `count` nearest training rows under the fit's `metric`. A row equal
 * to a training row takes that row's coordinates. */
gboolean ks_fit_extend(KsFit *fit, const KsMatrix *rows, gsize count, KsExtendFunc func,
                       gconstpointer data, KsDense *out);
