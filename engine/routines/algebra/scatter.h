/* The total covariance T of the labelled rows, and its part B between the classes. */
#pragma once

#include "engine/core/labels.h"
#include "engine/core/matrix.h"
#include "engine/routines/algebra/eigen.h"

/* Up to this many features, T is written out and decomposed. */
#define KS_SCATTER_DENSE_FEATURES 1024

typedef struct {
  KsMatrix *rows;     /* The labelled ones. */
  KsDense *mean;      /* Theirs. */
  KsDense *between;   /* M, with B = MMᵀ: a row a feature, a column a class that has rows. */
  double total_trace; /* tr T. */
  double between_trace;
  KsEigen *total; /* T's eigenpairs; NULL with more features than that. */
} KsScatter;
KS_DEFINE_SHARED(KsScatter)

/* For class labels. A cached stage. */
KsScatter *ks_scatter_get(KsContext *context, const KsMatrix *data, const KsLabels *labels);

/* T V. */
KsDense *ks_scatter_multiply(KsContext *context, const KsScatter *scatter, const KsDense *vectors);
