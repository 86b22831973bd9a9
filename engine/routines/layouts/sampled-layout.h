/* Stochastic descent on UMAP's cross-entropy: sampled edges attract, and random points repel.
 *
 * In an epoch each point moves only itself, against where the others stood when it began. So the
 * points can move at once, and the result does not depend on the number of cores. */
#pragma once

#include "engine/core/dense.h"
#include "engine/routines/neighbours/fuzzy-graph.h"

/* More rows than this get fewer epochs, and make up for it with stronger repulsion. */
#define KS_BRIEFLY_SAMPLED_ROWS 20000

typedef struct KsSampledLayout KsSampledLayout;
KS_DEFINE_SHARED(KsSampledLayout)

/* Starts at `first`, over a symmetric graph with weights of at most 1. */
KsSampledLayout *ks_sampled_layout_new(const KsMatrix *graph, KsFuzzyCurve curve,
                                       const KsDense *first, guint64 seed);

/* Runs an epoch at this learning rate. An edge of weight w acts in a share w of the epochs. */
gboolean ks_sampled_layout_advance(KsContext *context, KsSampledLayout *layout, double rate);

/* Writes the coordinates as they stand. */
void ks_sampled_layout_read(const KsSampledLayout *layout, KsDense *out);

/* The loss that the descent follows, for each unit of edge weight: −ln q for an edge and −ln(1 − q)
 * for each of its random points. It is estimated on a few hundred edges, which the seed fixes. */
double ks_sampled_loss_estimate(const KsMatrix *graph, KsFuzzyCurve curve,
                                const KsDense *coordinates, guint64 seed);
