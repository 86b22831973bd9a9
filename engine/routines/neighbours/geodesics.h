/* The lengths of the shortest paths between all rows of a graph. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/matrix.h"

/* A dense square matrix, from a symmetric graph of lengths that is in one piece. A cached stage,
 * which takes n² memory. */
KsMatrix *ks_geodesics_get(KsContext *context, const KsMatrix *lengths);

/* Shortens each of `paths` to the way through row `via`, which is `length` away, where that is
 * shorter. */
void ks_geodesics_relax(const KsMatrix *geodesics, gsize via, float length, float *paths);
