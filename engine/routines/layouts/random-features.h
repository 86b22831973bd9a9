/* Random sparse features, h(x) = [Wx > b] with W standard normal, kept as bits. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/problem.h"

/* WX, which does not depend on the bias. */
typedef struct {
  KsMatrix *values; /* A row a training row, a column a feature. */
  float *sample;    /* Of the values, rising. */
  gsize sample_size;
} KsProjections;
KS_DEFINE_SHARED(KsProjections)

/* Projects the rows, less their mean if `centred`, on `count` directions. A cached stage. */
KsProjections *ks_projections_get(KsContext *context, const KsMatrix *train, gsize count,
                                  gboolean centred, guint64 seed);

/* The bias that makes about this share of the features zero. */
double ks_projections_quantile(const KsProjections *projections, double sparsity);

/* F, with `words` for each row. */
typedef struct {
  guint64 *values;
  gsize words;
  double ones_a_row, sparsity;
} KsBits;
KS_DEFINE_SHARED(KsBits)

KsBits *ks_random_features_threshold(KsContext *context, const KsProjections *projections,
                                     double bias);

/* HFFᵀH, in the lower triangle of a square matrix. Writes the share of zeros in F. */
KsMatrix *ks_random_features_gram(KsContext *context, const KsProjections *projections, double bias,
                                  double *sparsity);

/* Whether such rows lie so far from zero that they are centred first. */
gboolean ks_random_features_need_centring(const KsShape *shape);
