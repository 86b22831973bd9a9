/* Groups that the data's neighbour graph suggests. It is of every point's features, never of a
 * plot. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/parameter.h"
#include "engine/core/problem.h"

#define KS_CLUSTER_NEIGHBOURS 15

extern const KsParameter ks_parameter_resolution;

/* Leiden's clusters, a class a point. It reads no label. */
KsLabels *ks_clusters_find(KsContext *context, const KsProblem *problem, double resolution);

/* Spreads the classes of `seeds` along the graph (Zhou and others, 2004). Gives every point that
 * they reach a class, and writes that class's share of what reaches it. */
KsLabels *ks_classes_spread(KsContext *context, const KsProblem *problem, const KsLabels *seeds,
                            float *confidences);
