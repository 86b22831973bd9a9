/* Principal components, for PCA itself and as the start of the iterative methods. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/core/matrix.h"

typedef struct {
  KsDense *mean;       /* One row. */
  KsDense *directions; /* Features × count: orthonormal, with fixed signs; zero past the rank. */
  KsDense *variances;  /* One row, falling. */
  KsDense *scores;     /* Rows × count. */
  double total_variance;
} KsPrincipal;
KS_DEFINE_SHARED(KsPrincipal)

/* The leading `count` components of dense or sparse data. A cached stage. */
KsPrincipal *ks_principal_get(KsContext *context, const KsMatrix *data, gsize count);
