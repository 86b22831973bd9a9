/* The points that the user is looking at, the same in every panel.
 *
 * Signals: "hover-changed", "selection-changed", "selection-begun" (where there was none) and
 * "marks-changed". */
#pragma once

#include "datasets/models/new-rows.h"
#include "datasets/preparation/prepare.h"
#include "ui/plot/selection.h"

#include <glib-object.h>

#define KS_TYPE_HIGHLIGHTS (ks_highlights_get_type())
G_DECLARE_FINAL_TYPE(KsHighlights, ks_highlights, KS, HIGHLIGHTS, GObject)

/* The point under the pointer, or -1. */
gssize ks_highlights_get_hovered(KsHighlights *self);
void ks_highlights_set_hovered(KsHighlights *self, gssize point);

/* Hovers a point that the pointer is not on, as a table does. It is ringed, but gets no card. */
void ks_highlights_point_out(KsHighlights *self, gssize point);

/* Whether that is what "hover-changed" is being emitted for. */
gboolean ks_highlights_is_pointing_out(KsHighlights *self);

/* The added rows under the pointer, as one panel placed them, and the index among them; or NULL. */
const KsNewRows *ks_highlights_get_hovered_added(KsHighlights *self, gsize *index);
void ks_highlights_set_hovered_added(KsHighlights *self, const KsNewRows *rows, gssize index);

const KsSelection *ks_highlights_get_selection(KsHighlights *self);
void ks_highlights_set_selection(KsHighlights *self, const KsSelection *selection);

/* Points that are ringed: a lone selected row's neighbours in the original space. */
const KsSelection *ks_highlights_get_marks(KsHighlights *self);
void ks_highlights_set_marks(KsHighlights *self, const KsSelection *marks);

/* Forgets every point, as the data is about to change. Returns the selected rows as points of `to`,
 * if that comes from the same data set as `from`, which may be NULL. */
KsSelection *ks_highlights_carry_over(KsHighlights *self, const KsPrepared *from,
                                      const KsPrepared *to);
