/* A few functions that vary slowly over a graph, from which a layout is mixed. */
#pragma once

#include "engine/routines/spectral/label-kernel.h"

/* Centred columns U with UᵀLU = I, for the Laplacian L of the connected graph `weights`. They span
 * its `count` lowest eigenvectors and, unless `labels` is NULL, the labels spread along its edges:
 * L⁺Y for the strongest columns Y of their kernel's factor. */
KsDense *ks_smooth_basis_new(KsContext *context, const KsMatrix *weights, gsize count,
                             const KsLabelKernel *labels);
