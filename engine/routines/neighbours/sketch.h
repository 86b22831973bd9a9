/* Wide rows in a few numbers each: enough to tell which of them may be neighbours. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/matrix.h"

#define KS_SKETCH_COLUMNS 96

typedef struct {
  KsMatrix *mean, *directions; /* One row; and orthonormal rows that span most of the variance. */
  KsMatrix *targets;           /* The training rows' sketches, to search among. */
} KsSketch;
KS_DEFINE_SHARED(KsSketch)

/* For dense rows with more columns than a sketch. A cached stage. */
KsSketch *ks_sketch_get(KsContext *context, const KsMatrix *train);

/* The sketches to search with, for `rows`, which may be the training rows. */
KsMatrix *ks_sketch_queries(KsContext *context, const KsSketch *sketch, const KsMatrix *rows,
                            const KsMatrix *train);
