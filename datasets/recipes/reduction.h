/* Leading principal axes in place of many noisy features. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/core/matrix.h"

#define KS_USUAL_REDUCED_AXES 50

/* A row x becomes (x − centre) · weights. */
typedef struct {
  KsDense *centre, *weights;
} KsReduction;
KS_DEFINE_SHARED(KsReduction)

/* Adds a reference to each part. */
KsReduction *ks_reduction_new(const KsDense *centre, const KsDense *weights);

KsReduction *ks_reduction_fit(KsContext *context, const KsMatrix *train, gsize axes);

KsMatrix *ks_reduction_apply(KsContext *context, const KsReduction *reduction,
                             const KsMatrix *rows);
