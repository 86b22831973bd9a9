/* The points that the user is looking at, the same in every panel.
 *
 * Signals: "hover-changed", "selection-changed", "selection-begun" (where there was none) and
 * "marks-changed". */
#pragma once

#include "datasets/models/new-rows.h"
#include "datasets/preparation/prepare.h"
#include "ui/plot/selection.h"

#include <glib-object.h>

#define KS_TYPE_ATTENTION (ks_attention_get_type())
G_DECLARE_FINAL_TYPE(KsAttention, ks_attention, KS, ATTENTION, GObject)

/* The point under the pointer, or -1. */
gssize ks_attention_get_hovered(KsAttention *self);
void ks_attention_set_hovered(KsAttention *self, gssize point);

/* The added rows under the pointer, as one panel placed them, and the index among them; or NULL. */
const KsNewRows *ks_attention_get_hovered_added(KsAttention *self, gsize *index);
void ks_attention_set_hovered_added(KsAttention *self, const KsNewRows *rows, gssize index);

const KsSelection *ks_attention_get_selection(KsAttention *self);
void ks_attention_set_selection(KsAttention *self, const KsSelection *selection);

/* Points that are ringed: a lone selected row's neighbours in the original space. */
const KsSelection *ks_attention_get_marks(KsAttention *self);
void ks_attention_set_marks(KsAttention *self, const KsSelection *marks);

/* Forgets every point, as the data is about to change. Returns the selected rows as points of `to`,
 * if that comes from the same data set as `from`, which may be NULL. */
KsSelection *ks_attention_carry_over(KsAttention *self, const KsPrepared *from,
                                     const KsPrepared *to);
