/* Random walks over near neighbours, and the one perplexity calibration. */
#pragma once

#include "engine/routines/neighbours/neighbours.h"

typedef struct {
  KsMetric metric;
  double perplexity; /* At least 1. A row keeps three times as many neighbours. */
  double laziness;   /* The chance of staying put. */
} KsWalk;

/* The neighbours that a row keeps at this perplexity. */
gsize ks_perplexity_count_neighbours(double perplexity);

/* The highest perplexity for which this many rows have enough neighbours. */
double ks_perplexity_highest(gsize rows);

/* A parameter's `fit_slider`, which stops it there. */
void ks_perplexity_fit_slider(const KsShape *shape, KsRange *slider);

/* Writes Gaussian probabilities over `count` neighbours, nearest first, with the bandwidth that
 * gives them this perplexity or comes closest (Wang et al., eq. 18). */
void ks_calibrate(const KsNeighbour *neighbours, gsize count, double perplexity,
                  double *probabilities);

/* The graph of transition probabilities between the rows of `train`. A cached stage. */
KsMatrix *ks_walk_get(KsContext *context, const KsMatrix *train, KsWalk walk);
