/* When one of a picture's errors is not to be believed. */
#pragma once

#include "engine/core/fit.h"
#include "engine/scores/errors.h"

typedef enum {
  KS_CAUTION_NONE,
  KS_CAUTION_UNTESTED, /* The fit saw the labels that it draws, and no row tests it. */
  KS_CAUTION_OVERFIT,
  KS_CAUTION_FLATTERED, /* Held-out rows placed by their neighbours beat the layout itself. */
} KsCaution;

/* The one rule for overfitting, from each point's loss: the training error is far below the
 * held-out error, by enough to matter, and by more than chance would give so few rows. */
gboolean ks_losses_show_overfitting(const KsProblem *problem, const double *losses);

KsCaution ks_caution_find(const KsEmbedding *embedding, KsErrors errors);

/* For a plane that is shown beside the errors of all the axes: overfitting in either counts. */
KsCaution ks_caution_find_in_picture(const KsEmbedding *embedding, KsErrors plane, KsErrors all);

/* One word for scripts, or NULL for none. */
const char *ks_caution_get_name(KsCaution caution);

/* Two sentences for the user, or NULL for none. */
const char *ks_caution_explain(KsCaution caution);
