/* Supervised linear axes with few loadings, by the penalised matrix decomposition of Ψ = L^½HX
 * (Witten, Tibshirani and Hastie, 2009). Sparse principal axes follow those that labels give. */
#pragma once

#include "engine/routines/spectral/axes.h"

typedef struct {
  gsize dims;
  gsize kept;     /* The most loadings of an axis that are not zero: from 1 to every feature. */
  gboolean rough; /* For a preview. */
} KsSparseRequest;

/* Each axis has length 1. With every feature kept, they are those of ks_linear_axes(). */
KsAxes *ks_sparse_axes(KsContext *context, const KsMatrix *data, const KsLabelKernel *labels,
                       KsSparseRequest request);
