/* The colourings that the appearance asks for in place of the label's, computed in the background.
 *
 * Signal: "changed" (a colouring, or which of its groups are hidden). */
#pragma once

#include "ui/plot/colour-by.h"
#include "ui/study/panel.h"

#define KS_TYPE_COLOURS (ks_colours_get_type())
G_DECLARE_FINAL_TYPE(KsColours, ks_colours, KS, COLOURS, GObject)

/* Follows the KsPanel objects in `panels`. */
KsColours *ks_colours_new(KsRunner *runner, GListModel *panels);

/* Stops its work for good. */
void ks_colours_close(KsColours *self);

/* Asks for the colours of some data, which may be NULL. */
void ks_colours_choose(KsColours *self, const KsPrepared *prepared, KsAppearance appearance);

/* A panel's colouring, or with NULL the legend's. NULL while the label colours the points. */
const KsColouring *ks_colours_get(KsColours *self, KsPanel *panel);

/* Whether those are the panel's own, which the legend neither explains nor hides. */
gboolean ks_colours_are_own(KsColours *self, KsPanel *panel);

/* Whether ks_colours_get() has only a stand-in so far, as just after the data changes. */
gboolean ks_colours_is_awaited(KsColours *self, KsPanel *panel);

/* Whether a colouring is still to come. */
gboolean ks_colours_is_busy(KsColours *self);

/* A flag for each group of those colourings. */
const guint8 *ks_colours_get_hidden(KsColours *self);
void ks_colours_set_hidden(KsColours *self, gsize group, gboolean hidden);
