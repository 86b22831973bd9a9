/* Layouts of the form Z = FB, for features F = h(X).
 *
 * The optimiser does not move B itself but parameters U, with B = PU for a preconditioner P that
 * makes rough and smooth changes to Z about equally easy. */
#pragma once

#include "engine/core/dense.h"
#include "engine/routines/random-features.h"
#include "engine/routines/walk.h"

/* The ridge in the random features' P, as a share of the mean eigenvalue of FFᵀ. */
#define KS_RANDOM_RIDGE 0.1

typedef struct KsFeatureMap KsFeatureMap;
typedef KsDense *(*KsMapFunc)(KsContext *context, const KsFeatureMap *map, const KsDense *in);

struct KsFeatureMap {
  gsize inputs;       /* The rows of U. */
  KsMapFunc forward;  /* FPU. */
  KsMapFunc backward; /* PᵀFᵀG, for G with a row a training row. */
  KsMapFunc metric;   /* PᵀPU, which gives BᵀB. */
};
KS_DEFINE_SHARED(KsFeatureMap)

/* A unit for each training row, each with its own bandwidth: F is the walk's graph. */
KsFeatureMap *ks_feature_map_new_rbf(KsContext *context, const KsMatrix *train, KsWalk walk);

/* F is the centred data. */
KsFeatureMap *ks_feature_map_new_linear(KsContext *context, const KsMatrix *train);

/* The coordinates that a linear map gives to any rows. */
KsDense *ks_feature_map_project(KsContext *context, const KsFeatureMap *linear,
                                const KsMatrix *rows, const KsDense *parameters);

/* F is the centred random sparse features. Writes their share of zeros. A cached stage, which
 * takes n² memory and n³ time. */
KsFeatureMap *ks_feature_map_get_random(KsContext *context, const KsProjections *projections,
                                        double bias, double *sparsity);

/* Parameters whose layout is close to `target`, by a few steps of least squares. */
KsDense *ks_feature_map_match(KsContext *context, const KsFeatureMap *map, const KsDense *target,
                              int steps);
