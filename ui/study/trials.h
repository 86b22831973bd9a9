/* Work that refits the panels many times, to judge them. Each is a task whose request is a
 * KsContest, and which publishes a KsOutcome as it goes. */
#pragma once

#include "engine/runner/lane.h"
#include "ui/study/repeats.h"

typedef struct {
  KsChart *charts[2]; /* The second may be NULL. */
  char *verdict, *note;
  KsRepeats *comparison; /* Once the repeats are whole; otherwise NULL. */
  double p;              /* Of the permutation test. */
} KsOutcome;
KS_DEFINE_SHARED(KsOutcome)

KsOutcome *ks_outcome_new_for_repeats(const KsRepeats *comparison);

/* On fresh splits. */
gboolean ks_trial_repeat(KsTask *task, gconstpointer request);

/* With more and more axes. */
gboolean ks_trial_add_axes(KsTask *task, gconstpointer request);

/* The active panel's whole fit, under shuffled labels. */
gboolean ks_trial_permute(KsTask *task, gconstpointer request);
