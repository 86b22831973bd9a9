/* A quick stand-in for the joint probabilities of divergence.h, for previews of large data. */
#pragma once

#include "engine/routines/neighbours/neighbours.h"

#define KS_THIN_PERPLEXITY 5

/* The same from evenly spaced ranks of each row's neighbours, as many as KS_THIN_PERPLEXITY keeps.
 * They reach as far as all of them do, so the layout has the same arrangement with rougher detail.
 */
KsMatrix *ks_thin_joint_get(KsContext *context, const KsMatrix *train, KsMetric metric,
                            double perplexity);
