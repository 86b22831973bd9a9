/* What SNE and t-SNE share as methods: the perplexity, the state, the descent and placing. */
#pragma once

#include "engine/core/fit.h"
#include "engine/routines/algebra/optimiser.h"
#include "engine/routines/layouts/divergence.h"
#include "engine/routines/neighbours/row-order.h"

/* A run of at most `steps` steps on one objective. */
typedef struct {
  double exaggeration;
  int steps;
  double size; /* The least deviation that it starts from, over √n. */
} KsPhase;

typedef struct {
  KsOutputKernel kernel;
  KsPhase early, middle, main; /* The first two may have no steps. */
} KsNeighbourFitPlan;

/* The state of such a method. */
typedef struct {
  KsNeighbourFitPlan plan;
  KsRowOrder *order; /* Of the rows in everything here, or NULL for their own. */
  KsDense *layout;
  KsDivergence divergence;
  KsOptimiser *optimiser;
  int steps;
  double entropy; /* Of P: the constant that the divergence leaves out. */
} KsNeighbourFit;

/* ks_neighbour_fit_start() reads this and `metric`. */
extern const KsParameter ks_parameter_embedding_perplexity;

/* Starts from the principal components. A preview takes a few steps of the main phase only. */
gboolean ks_neighbour_fit_start(KsFit *fit, KsNeighbourFitPlan plan);

/* A method's `kernel`, `step`, `place` and `clear`. */
KsDense *ks_neighbour_fit_sample_kernel(KsFit *fit, KsChosen chosen);
KsStep ks_neighbour_fit_step(KsFit *fit);
void ks_neighbour_fit_clear(gpointer state);

/* A method's `peak_bytes`. */
double ks_neighbour_fit_peak_bytes(const KsSpec *spec, const KsShape *shape);
