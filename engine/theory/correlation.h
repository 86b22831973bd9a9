/* What a straight line sees of the labels, to set beside HSIC. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/core/problem.h"

typedef struct {
  gsize column;    /* The one that says most about the labels, along a line or not. */
  double pearson;  /* Its correlation with them. */
  double largest;  /* The largest absolute correlation of any column. */
  KsDense *points; /* Two rows: that column, and the labels, with classes as 0 and 1. */
} KsCorrelation;
KS_DEFINE_SHARED(KsCorrelation)

/* Whether the training rows, all labelled, are dense and have numbers or just two classes. */
gboolean ks_correlation_applies(const KsProblem *problem);

/* For such a problem, in which the labels and some column vary. */
KsCorrelation *ks_correlation_new(KsContext *context, const KsProblem *problem);
