/* Why the active panel's picture is as it is. Every part belongs to the method and the data now
 * chosen, or is NULL.
 *
 * Signal "changed". */
#pragma once

#include "ui/plot/kernel-map.h"
#include "ui/study/session.h"

#define KS_TYPE_EXPLANATION (ks_explanation_get_type())
G_DECLARE_FINAL_TYPE(KsExplanation, ks_explanation, KS, EXPLANATION, GObject)

/* Follows the session for as long as it lives. */
KsExplanation *ks_explanation_new(KsSession *session);

KsPanel *ks_explanation_get_panel(KsExplanation *self);
const KsEmbedding *ks_explanation_get_embedding(KsExplanation *self);

/* For a closed form: the embedding's eigenvalues, and more of them once the panel has rested. */
const KsDense *ks_explanation_get_spectrum(KsExplanation *self);

/* It may trail a moving slider by a moment. */
const KsKernelMap *ks_explanation_get_kernel(KsExplanation *self);
