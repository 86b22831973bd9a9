/* When a picture's training error is not to be believed. */
#pragma once

#include "engine/core/fit.h"
#include "engine/scores/neighbour-error.h"

typedef enum {
  KS_CAUTION_NONE,
  KS_CAUTION_UNTESTED, /* The method saw the labels, and no labelled row is held out. */
  KS_CAUTION_OVERFIT,
} KsCaution;

/* The one rule for overfitting, from each point's loss: the training error is far below the
 * held-out error, by enough to matter, and by more than chance would give so few rows. */
gboolean ks_losses_show_overfitting(const KsProblem *problem, const double *losses);

KsCaution ks_caution_find(const KsSnapshot *snapshot, KsErrors errors);

/* Two sentences for the user, or NULL for none. */
const char *ks_caution_explain(KsCaution caution);
