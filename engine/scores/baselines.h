/* What an embedding's errors are to be read against. */
#pragma once

#include "engine/core/context.h"
#include "engine/scores/errors.h"

typedef struct {
  KsErrors original; /* Of the vote of the nearest training rows by the prepared features. */
  /* The most training or held-out rows that those were measured on, or 0 if on all. Every training
   * row can be a neighbour even so. */
  gsize sampled;
  double hsic; /* Of the prepared features. */
  gsize hsic_sampled;
  KsErrors guessing;
} KsBaselines;

/* Every figure is NaN without labels. A cached stage. */
gboolean ks_score_baselines(KsContext *context, const KsProblem *problem, KsBaselines *baselines);
