/* Where an iterative method starts. */
#pragma once

#include "engine/core/fit.h"
#include "engine/routines/neighbours/row-order.h"

/* The warm coordinates of a preview, or else the principal components. Each axis is centred with
 * deviation 1, and one that would be flat is filled with seeded noise. */
KsDense *ks_first_layout(KsFit *fit);

/* Sets an order along that layout, if the fit is cold and has rows enough to gain by one. */
gboolean ks_first_layout_order(KsFit *fit, KsRowOrder **order);

/* A layout with each row drawn to the mean of its neighbours in a graph, and scaled as above. Every
 * row needs an edge. */
KsDense *ks_layout_smooth(KsContext *context, const KsMatrix *graph, const KsDense *layout);
