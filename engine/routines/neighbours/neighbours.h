/* The one nearest-neighbour search. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/matrix.h"
#include "engine/routines/neighbours/metric.h"
#include "engine/routines/neighbours/neighbour-lists.h"

/* Above this, searches and defaults give up some detail for time and memory. */
#define KS_HUGE_ROWS 200000

/* The `count` nearest training rows to each of `rows`, or all if there are fewer. When `rows` is
 * `train`, a row is not its own neighbour. Equal rows are at exactly 0. The search may
 * be approximate for many rows among more than 15,000 dense ones. A cached stage. */
KsNeighbours *ks_neighbours_get(KsContext *context, const KsMatrix *rows, const KsMatrix *train,
                                KsMetric metric, gsize count);

/* The same among the training rows, and perhaps more, so that one search serves a stretch of a
 * slider. */
KsNeighbours *ks_neighbours_get_at_least(KsContext *context, const KsMatrix *train, KsMetric metric,
                                         gsize count);
