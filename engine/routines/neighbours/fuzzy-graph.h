/* UMAP's two memberships: of an edge in the data, and of a pair in the plot. */
#pragma once

#include "engine/routines/neighbours/neighbours.h"

/* The symmetric graph of memberships, from 0 to 1, over each row's `count` nearest others
 * (McInnes et al., algorithms 2 and 3, whose n also counts the row itself). A cached stage. */
KsMatrix *ks_fuzzy_graph_get(KsContext *context, const KsMatrix *train, KsMetric metric,
                             gsize count);

/* 1 / (1 + a·d^2b), for two points d apart. */
typedef struct {
  double a, b;
} KsFuzzyCurve;

/* The curve closest, by least squares, to one that is 1 up to `min_dist` and then falls as e⁻ᵈ. */
gboolean ks_fuzzy_curve_fit(KsContext *context, double min_dist, KsFuzzyCurve *curve);
