/* The permutation test as an experiment, for callers that want its numbers as well as its charts.
 */
#pragma once

#include "engine/theory/hsic-test.h"
#include "ui/study/experiments/experiment.h"

extern const KsExperiment ks_experiment_hsic;

/* Runs a trial of it, and returns the finished test. */
KsHsicTest *ks_hsic_trial_run(const KsTrial *trial);
