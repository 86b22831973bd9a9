/* All that a window shows: the data, the panels, and what they have in common.
 *
 * Signals: "data-changed"; "load-changed" (begun, advanced or ended); "load-failed" (the GError and
 * the KsDataOptions); "style-changed" (which points show, and how); "active-changed";
 * "arrangement-changed". */
#pragma once

#include "ui/plot/appearance.h"
#include "ui/study/colours.h"
#include "ui/study/highlights.h"
#include "ui/study/panel.h"

#define KS_TYPE_SESSION (ks_session_get_type())
G_DECLARE_FINAL_TYPE(KsSession, ks_session, KS, SESSION, GObject)

KsSession *ks_session_new(KsRunner *runner);

/* For a command: its panels fit only on request, and may be any number. */
void ks_session_fit_on_request(KsSession *self);

/* For tools that compute in lanes of their own. */
KsRunner *ks_session_get_runner(KsSession *self);

/* Which points the user is looking at. */
KsHighlights *ks_session_get_highlights(KsSession *self);

/* Stops all its work for good. */
void ks_session_close(KsSession *self);

/* Reads options->source afresh, in the background. The open data stays until that succeeds.
 * Unless the user has chosen the panels' methods, they become the new data's first view. */
void ks_session_open(KsSession *self, const KsDataOptions *options);

/* Like that, but keeps the panels, and reads again only if the options need it. */
void ks_session_set_options(KsSession *self, const KsDataOptions *options);

/* Whether the panels' methods are other than the data's first view. */
gboolean ks_session_has_chosen_methods(KsSession *self);

/* A file whose rows are placed on every panel, or NULL. It goes when other data is opened. Setting
 * it emits "added-changed", as does each panel's placing of the rows. */
void ks_session_set_added(KsSession *self, const char *path);
const char *ks_session_get_added(KsSession *self);

/* The options being loaded, or else those of the open data, or else the defaults. */
const KsDataOptions *ks_session_get_options(KsSession *self);

void ks_session_cancel_load(KsSession *self);
gboolean ks_session_is_loading(KsSession *self);

/* What a load is doing, once it has lasted long enough to show; otherwise NULL. */
const char *ks_session_get_load_activity(KsSession *self, double *fraction);

/* Both NULL until data is open. The colouring is the label's, whatever the appearance. */
const KsPrepared *ks_session_get_prepared(KsSession *self);
const KsColouring *ks_session_get_colouring(KsSession *self);

/* The embedding on a panel, if it is of the open data; or NULL. */
const KsEmbedding *ks_session_get_embedding(KsSession *self, KsPanel *panel);

/* The KsPanel objects, in order. */
GListModel *ks_session_get_panels(KsSession *self);
guint ks_session_count_panels(KsSession *self);
KsPanel *ks_session_get_panel(KsSession *self, guint index);

/* Returns the new panel, or NULL if there are already the most. */
KsPanel *ks_session_add_panel(KsSession *self, const KsSpec *spec);
KsPanel *ks_session_add_panel_as(KsSession *self, const KsPanelState *state);

/* Gives a panel another place in the order. */
void ks_session_move_panel(KsSession *self, KsPanel *panel, guint index);

/* The last panel stays. */
void ks_session_remove_panel(KsSession *self, KsPanel *panel);

/* The panel last clicked or focused, which tools and keys act on. NULL only if there is none. */
KsPanel *ks_session_get_active(KsSession *self);
void ks_session_set_active(KsSession *self, KsPanel *panel);

/* The panel that is shown alone, or NULL. */
KsPanel *ks_session_get_maximised(KsSession *self);
void ks_session_set_maximised(KsSession *self, KsPanel *panel);

KsAppearance ks_session_get_appearance(KsSession *self);
void ks_session_set_appearance(KsSession *self, KsAppearance appearance);

/* The colourings that stand in for the label's. */
KsColours *ks_session_get_colours(KsSession *self);

/* A panel's picture at rest, borrowed, on a light background and with no size yet.
 * FALSE if it has none. */
gboolean ks_session_get_plot(KsSession *self, KsPanel *panel, KsPlot *plot);

/* A flag for each group of the colouring. */
const guint8 *ks_session_get_hidden(KsSession *self);
void ks_session_set_hidden(KsSession *self, gsize group, gboolean hidden);

/* A filter that hides the rows which fail it, or NULL. One that does not fit the data is dropped.
 * Setting it emits "style-changed". */
void ks_session_set_filter(KsSession *self, const char *text);
const char *ks_session_get_filter(KsSession *self);

/* The points that it hides. */
const KsSelection *ks_session_get_filtered(KsSession *self);

/* Colours by the column of that name, once the load under way has ended. */
void ks_session_colour_after_load(KsSession *self, const char *column);
