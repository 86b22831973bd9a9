/* The folds that the fair variant deals the labelled training rows into.
 *
 * Leaving out only a row itself would shift each class by its own small offset, which a nearest
 * neighbour finds. A fold takes the same share from every class, so it leaves no such trace. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/problem.h"

#define KS_FAIR_FOLDS 10
/* The fold of a row without a label, and of a new row. */
#define KS_NO_FOLD KS_FAIR_FOLDS

typedef struct {
  guint8 *folds;  /* One a training row. */
  guint32 *order; /* The labelled rows by rising label, shuffled among equals. */
  gsize labelled;
} KsFairFolds;
KS_DEFINE_SHARED(KsFairFolds)

/* A cached stage. Identical rows share a fold, unless they are so many that the data must be
 * discrete. */
KsFairFolds *ks_fair_folds_get(KsContext *context, const KsProblem *problem);

/* About `wanted` of the labelled rows, in their `order`, or all if there are no more. Each class or
 * stretch of numbers has its share, and a rare class a few rows. Sets `count`; free with g_free().
 */
guint32 *ks_fair_folds_sample(const KsFairFolds *folds, const KsLabels *labels, gsize wanted,
                              gsize *count);
