/* One panel's state: its method and settings, the fit under way, and the picture so far.
 *
 * Signals: "spec-changed", "picture-changed" (the embedding or the positions), "viewport-changed"
 * and "status-changed", which also follows the scoring of a new plane. */
#pragma once

#include "engine/runner/fit-task.h"
#include "ui/plot/panel-state.h"
#include "ui/study/added-rows.h"

#include <glib-object.h>

#define KS_TYPE_PANEL (ks_panel_get_type())
G_DECLARE_FINAL_TYPE(KsPanel, ks_panel, KS, PANEL, GObject)

typedef struct {
  gboolean busy, paused;
  const char *activity; /* NULL while it simply iterates. */
  double fraction;      /* Negative when unknown. */
  gboolean
      holding;    /* It has no embedding, but its picture of the data before an edit should stay. */
  gboolean quiet; /* The refit after an edit has not yet lasted long enough to mention. */
  GError *error;
} KsPanelStatus;

KsPanel *ks_panel_new(KsRunner *runner, const KsPanelState *state);

/* Stops its work for good, whoever still holds a reference. */
void ks_panel_close(KsPanel *self);

/* Drops the picture and fits the new data. The view is reset, unless it is the panel's first. */
void ks_panel_set_data(KsPanel *self, const KsPrepared *prepared);

/* Fits an edit of its data, keeping the view and aligning the new picture to the old. `matches` is
 * from ks_revision_match(). */
void ks_panel_revise_data(KsPanel *self, const KsPrepared *prepared, const gssize *matches);

/* Takes data with the same points and features. It keeps its picture, and fits again only if it
 * needs labels that have changed. */
void ks_panel_relabel(KsPanel *self, const KsPrepared *prepared);

/* The state as it is shown. Its file lasts until the panel's settings change. */
KsPanelState ks_panel_get_state(KsPanel *self);

/* Takes a state, and fits again if its spec, file or features are new. */
void ks_panel_set_state(KsPanel *self, const KsPanelState *state);

/* Takes a state with its finished embedding, fitted elsewhere on the same data, and does not refit.
 */
void ks_panel_adopt(KsPanel *self, const KsPanelState *state, const KsScoredEmbedding *scored);

/* The path that its coordinates are read from, or NULL if it runs a method. */
const char *ks_panel_get_file(KsPanel *self);

/* Turns the picture to match other positions, or only mirrors it if its axes have meaning. */
void ks_panel_align(KsPanel *self, const KsPositions *reference);

/* Makes it fit only once ks_panel_restart() asks, and show only the end, as a command needs. */
void ks_panel_fit_on_request(KsPanel *self);

/* Places the rows of a file, whose path is interned or NULL, on each settled picture. It emits
 * "added-changed" when they come or go. */
void ks_panel_set_added(KsPanel *self, const char *path);
const KsAddedRows *ks_panel_get_added(KsPanel *self);

/* The study's data with the panel's features. NULL until those are ready. */
const KsPrepared *ks_panel_get_prepared(KsPanel *self);
const KsProblem *ks_panel_get_problem(KsPanel *self);

void ks_panel_set_spec(KsPanel *self, const KsSpec *spec, KsFitMode mode);
const KsSpec *ks_panel_get_spec(KsPanel *self);

/* Whether a slider is on its way to a value. */
gboolean ks_panel_is_previewing(KsPanel *self);

/* Whether a fit that was superseded has yet to end. */
gboolean ks_panel_is_stopping(KsPanel *self);

/* Fits again from the cold start. */
void ks_panel_restart(KsPanel *self);

void ks_panel_set_paused(KsPanel *self, gboolean paused);
const KsPanelStatus *ks_panel_get_status(KsPanel *self);

/* The newest result and its positions; both NULL before the first and after a failure. */
const KsScoredEmbedding *ks_panel_get_scored(KsPanel *self);
const KsPositions *ks_panel_get_positions(KsPanel *self);

/* The embedding's axes that run across and up. They go back to the first two if it loses one. */
void ks_panel_set_axes(KsPanel *self, gsize across, gsize up);
const KsPlane *ks_panel_get_plane(KsPanel *self);

/* Shows a mixture of axes, as one frame of a motion. It emits only "plane-moved", and the plane is
 * scored once it rests. */
void ks_panel_move_plane(KsPanel *self, const KsPlane *plane);
void ks_panel_rest_plane(KsPanel *self);

/* Those of its newest picture. */
GStrv ks_panel_get_axis_names(KsPanel *self);

/* NULL unless the plane is a mixture. */
const KsCompass *ks_panel_get_compass(KsPanel *self);

void ks_panel_set_viewport(KsPanel *self, KsViewport viewport);
KsViewport ks_panel_get_viewport(KsPanel *self);
