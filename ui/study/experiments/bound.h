/* The experiment on Theorem 6, for any dimensions and sample sizes. */
#pragma once

#include "ui/study/experiments/experiment.h"

#define KS_BOUND_MOST_VALUES 20

/* Whole numbers, rising. */
typedef struct {
  gsize count;
  double values[KS_BOUND_MOST_VALUES];
} KsLadder;

typedef struct {
  KsLadder dimensions, samples;
} KsBoundGrid;

extern const KsExperiment ks_experiment_bound;

/* What the experiment itself runs on. */
extern const KsBoundGrid ks_bound_usual_grid;

/* Runs a trial of ks_experiment_bound, with this grid in its first chart. */
gboolean ks_bound_chart(const KsTrial *trial, const KsBoundGrid *grid);
