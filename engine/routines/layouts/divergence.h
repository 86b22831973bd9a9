/* KL(P ‖ Q) for the neighbour probabilities P of the data and Q of a layout, up to a constant. */
#pragma once

#include "engine/routines/layouts/forces.h"
#include "engine/routines/neighbours/walk.h"

/* pᵢⱼ = (pⱼ|ᵢ + pᵢ|ⱼ)/2n, a symmetric graph that sums to 1, for a walk that is not lazy. A cached
 * stage. */
KsMatrix *ks_joint_probabilities_get(KsContext *context, const KsMatrix *train, KsWalk walk);

/* The same on average, with fewer edges: a faint one is kept by a chance in proportion to its
 * weight, and made heavier to match. */
KsMatrix *ks_joint_probabilities_sample(KsContext *context, const KsMatrix *train, KsWalk walk);

typedef struct {
  KsMatrix *joint;
  /* Cauchy, normalised over all pairs, is t-SNE. Gaussian, normalised a row at a time, is SNE, and
   * gives the mean of the rows' divergences. */
  KsOutputKernel kernel;
  double exaggeration; /* Divides the repulsion; 1 gives the divergence itself. */
  /* Add tether · tr S − brace · ln det S for the layout's covariance S, so that it neither grows
   * without end nor shrinks to a line or a point. */
  double tether, brace;
} KsDivergence;

/* A KsObjectiveFunc of a layout, with a KsDivergence for its data. */
gboolean ks_divergence_evaluate(KsContext *context, const KsDense *layout, double *value,
                                KsDense *gradient, gpointer data);

/* The divergence times `total`, for affinities that sum to that. It borrows `joint`. */
KsDivergence ks_divergence_new(KsMatrix *joint, double total, KsOutputKernel kernel,
                               double exaggeration);
