/* Embedding only the selection, and stepping back. A level is a value of the option --rows. */
#pragma once

#include "ui/study/session.h"

#define KS_SUBSET_FEWEST_ROWS 3

#define KS_TYPE_SUBSETS (ks_subsets_get_type())
G_DECLARE_FINAL_TYPE(KsSubsets, ks_subsets, KS, SUBSETS, GObject)

KsSubsets *ks_subsets_new(KsSession *session);

/* There must be a selection. FALSE if it has fewer than KS_SUBSET_FEWEST_ROWS training rows. */
gboolean ks_subsets_embed_selection(KsSubsets *self);

/* Returns to the rows shown before, and selects those that it leaves. */
void ks_subsets_step_back(KsSubsets *self);
