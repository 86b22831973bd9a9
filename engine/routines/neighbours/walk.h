/* Random walks over near neighbours, and the one perplexity calibration. */
#pragma once

#include "engine/core/fit.h"
#include "engine/routines/neighbours/neighbours.h"
#include "engine/routines/neighbours/row-order.h"

#define KS_THIN_PERPLEXITY 5
/* UKDR's default above KS_HUGE_ROWS. */
#define KS_HUGE_PERPLEXITY 10

typedef struct {
  KsMetric metric;
  double perplexity; /* At least 1. A row keeps three times as many neighbours. */
  double laziness;   /* The chance of staying put. */
  /* It keeps evenly spaced ranks of those neighbours, as many as KS_THIN_PERPLEXITY would. They
   * reach as far as all do, so a layout has the same arrangement with rougher detail. */
  gboolean thin;
  const KsRowOrder *order; /* Of the rows in its graph, or NULL for their own. */
} KsWalk;

/* The perplexity of its steps: less than that of its reach, if it is thin. */
double ks_walk_get_step_perplexity(KsWalk walk);

/* The neighbours that it searches for. One search serves all the usual perplexities. */
gsize ks_walk_count_searched(KsWalk walk, gsize rows);

/* The walk thinned, with a note, if the fit is a preview that would otherwise lag behind the
 * slider. */
KsWalk ks_fit_thin_walk(KsFit *fit, KsWalk walk);

/* The highest perplexity for which this many rows have enough neighbours. */
double ks_perplexity_highest(gsize rows);

/* A parameter's `fit_slider`, which stops it there. */
void ks_perplexity_fit_slider(const KsShape *shape, KsRange *slider);

/* Writes Gaussian probabilities over `count` neighbours, nearest first, with the bandwidth that
 * gives them this perplexity or comes closest (Wang et al., eq. 18). Returns its 1/σ². */
double ks_calibrate(const KsNeighbour *neighbours, gsize count, double perplexity,
                    double *probabilities);

/* The graph of transition probabilities between the rows of `train`. A cached stage. */
KsMatrix *ks_walk_get(KsContext *context, const KsMatrix *train, KsWalk walk);
