/* Layouts of the form Z = FB, for features F = h(X).
 *
 * The optimiser does not move B itself but parameters U, with B = PU for a preconditioner P that
 * makes rough and smooth changes to Z about equally easy. */
#pragma once

#include "engine/core/dense.h"
#include "engine/core/model.h"
#include "engine/routines/neighbours/walk.h"

typedef struct KsFeatureMap KsFeatureMap;
typedef KsDense *(*KsMapFunc)(KsContext *context, const KsFeatureMap *map, const KsDense *in);

struct KsFeatureMap {
  gsize inputs;       /* The rows of U. */
  KsMapFunc forward;  /* FPU. */
  KsMapFunc backward; /* PᵀFᵀG, for G with a row a training row. */
  KsMapFunc metric;   /* PᵀPU, which gives BᵀB. */
  /* The model of a layout. This is NULL for features through which new rows land badly. */
  KsModel *(*make_model)(KsContext *context, const KsFeatureMap *map, const KsDense *parameters);
  /* B = PU if the features are the data's own; otherwise this is NULL. */
  KsDense *(*loadings)(const KsFeatureMap *map, const KsDense *parameters);
};
KS_DEFINE_SHARED(KsFeatureMap)

/* A unit for each training row, each with its own bandwidth: F is the walk's graph. */
KsFeatureMap *ks_feature_map_new_rbf(KsContext *context, const KsMatrix *train, KsWalk walk);

/* F is I, so each point moves by itself. */
KsFeatureMap *ks_feature_map_new_free(gsize rows);

/* F is the centred data. */
KsFeatureMap *ks_feature_map_new_linear(KsContext *context, const KsMatrix *train);

/* Parameters whose layout is close to `target`, by a few steps of least squares. */
KsDense *ks_feature_map_match(KsContext *context, const KsFeatureMap *map, const KsDense *target,
                              int steps);
