/* Each point's loss under the vote of its neighbours in a plot. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/core/problem.h"

/* Scores about `queries` labelled training points and as many held-out ones, and says if any is
 * left out. The others' losses are NaN. */
gboolean ks_plot_find_losses(KsContext *context, const KsProblem *problem,
                             const KsDense *coordinates, gsize queries, double *losses,
                             gboolean *sampled);
