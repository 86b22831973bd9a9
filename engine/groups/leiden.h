/* Communities of a graph, by the Leiden algorithm (Traag, Waltman and van Eck, 2019). */
#pragma once

#include "engine/core/context.h"
#include "engine/core/labels.h"
#include "engine/core/matrix.h"

/* Maximises the modularity of a symmetric sparse graph. A higher resolution gives more communities.
 * Each is connected, and they are numbered from the largest. */
KsLabels *ks_leiden(KsContext *context, const KsMatrix *graph, double resolution, guint64 seed);
