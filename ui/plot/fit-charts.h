/* Charts of how a fit went. */
#pragma once

#include "engine/core/fit.h"
#include "ui/plot/chart.h"

/* How many eigenvalues a spectrum of this embedding should have: about ten, or all that exist. */
gsize ks_spectrum_get_length(const KsEmbedding *embedding);

/* A bar for each of `eigenvalues`, or a point on a log scale if they rise, with the two `axes`
 * picked out. */
KsChart *ks_chart_new_spectrum(const KsEmbedding *embedding, const KsDense *eigenvalues,
                               const gsize axes[2]);

/* The objective against the step, broken and ruled where a new stage begins. */
KsChart *ks_chart_new_objective(const KsEmbedding *embedding);
