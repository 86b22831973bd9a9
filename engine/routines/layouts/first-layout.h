/* Where an iterative method starts. */
#pragma once

#include "engine/core/fit.h"

/* The warm coordinates of a preview, or else the principal components. Each axis is centred with
 * deviation 1, and one that would be flat is filled with seeded noise. */
KsDense *ks_first_layout(KsFit *fit);

/* A layout with each row drawn to the mean of its neighbours in a graph, and scaled as above. Every
 * row needs an edge. */
KsDense *ks_layout_smooth(KsContext *context, const KsMatrix *graph, const KsDense *layout);
