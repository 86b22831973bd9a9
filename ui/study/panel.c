#include "ui/study/panel.h"

#include "datasets/models/model-table.h"
#include "ui/plot/facets.h"
#include "ui/study/file-task.h"
#include "ui/study/revision.h"

/* For so long after an edit, the old picture is better than the first steps from a cold start. */
#define QUIET_MICROSECONDS 250000

struct _KsPanel {
  GObject parent_instance;
  KsLane *lane, *plane_lane; /* The second scores a newly chosen plane. */
  KsLane *features_lane;
  KsPrepared *shared;   /* The study's. */
  KsPrepared *prepared; /* The same, or else the panel's own features once they are ready. */
  KsFeatureChoice features;
  KsOwnColours colours;
  KsAddedRows *added;
  gboolean on_request, requested; /* See ks_panel_fit_on_request(). */
  KsSpec spec;
  char *file;
  KsPanelStatus status;
  KsScoredEmbedding *scored;
  KsPositions *positions;
  KsPositions *before; /* While holding, where the points were. */
  gint64 revised;
  KsPlane plane;
  KsShows shows;
  KsCompass *compass;
  GStrv axis_names;
  const char *facet_column, *title;
  KsFacets *facets;   /* Made when they are first shown. */
  KsPositions *shown; /* The positions, in their facets. */
  KsViewport viewport;
  KsOrientation orientation;
  gboolean previewing;
  gboolean pinned; /* Pictures take that orientation, and are not aligned each to the last. */
};

G_DEFINE_FINAL_TYPE(KsPanel, ks_panel, G_TYPE_OBJECT)

static void place_added(KsPanel *self, const char *path) {
  const KsEmbedding *embedding = self->scored ? self->scored->embedding : NULL;
  gboolean places = embedding && !self->facets &&
                    (embedding->model || ks_prepared_shows_model(self->prepared, self->file));
  ks_added_rows_update(self->added, path, self->prepared, places ? embedding : NULL,
                       self->positions);
}

static void announce_added(gpointer self) {
  g_signal_emit_by_name(self, "added-changed");
}

static void take_positions(KsPanel *self, const KsPositions *positions) {
  if (positions && self->facet_column && !self->facets)
    self->facets = ks_facets_new(self->shared, self->facet_column);
  if (positions && self->plane.count && !self->compass && self->prepared)
    self->compass = ks_compass_new(self->prepared, self->scored->embedding);
  g_autoptr(KsPositions) shown = ks_facets_arrange(self->facets, positions);
  KS_SHARED_SET(self->positions, positions);
  KS_SHARED_SET(self->shown, shown);
}

static KsPositions *lay_out(KsPanel *self, const KsEmbedding *embedding) {
  if (self->pinned || self->plane.count)
    return ks_positions_new_on_plane(embedding->coordinates, &self->plane, self->orientation);
  /* Named axes may turn while a slider moves, but come to rest upright. */
  gboolean upright = ks_spec_has_ordered_axes(&embedding->spec) && !embedding->preview;
  return ks_positions_new(embedding->coordinates, self->plane.axes,
                          self->positions ? self->positions : self->before,
                          upright ? KS_ALIGN_FLIP : KS_ALIGN_ROTATE);
}

static void show_scored(KsPanel *self, const KsScoredEmbedding *scored) {
  g_autoptr(KsPositions) positions = NULL;
  if (scored) {
    self->plane = *ks_plane_within(&self->plane, scored->embedding->coordinates->columns);
    g_strfreev(self->axis_names);
    self->axis_names = ks_embedding_name_axes(scored->embedding, self->prepared);
    positions = lay_out(self, scored->embedding);
    self->orientation = positions->orientation;
  }
  self->status.holding = FALSE;
  g_clear_pointer(&self->before, ks_shared_unref);
  g_clear_pointer(&self->compass, ks_shared_unref);
  KS_SHARED_SET(self->scored, scored);
  take_positions(self, positions);
  if (scored && self->plane_lane && !ks_scored_has_plane(scored, &self->plane))
    ks_lane_score_plane(self->plane_lane, scored, &self->plane);
  place_added(self, self->added->path);
  g_signal_emit_by_name(self, "picture-changed");
}

static void on_plane_scored(const KsUpdate *update, gpointer data) {
  KsPanel *self = data;
  const KsScoredEmbedding *scored = update->result;
  if (!scored || !self->scored || scored->embedding != self->scored->embedding ||
      !ks_scored_has_plane(scored, &self->plane))
    return;
  KS_SHARED_SET(self->scored, scored);
  g_signal_emit_by_name(self, "status-changed");
}

static void on_update(const KsUpdate *update, gpointer data) {
  KsPanel *self = data;
  self->status.busy = update->busy;
  self->status.paused = self->status.paused && update->busy;
  self->status.activity = update->activity;
  self->status.fraction = update->fraction;
  self->status.quiet = self->status.quiet && update->busy &&
                       g_get_monotonic_time() - self->revised < QUIET_MICROSECONDS;
  const KsScoredEmbedding *scored = update->result;
  if (update->error) {
    g_clear_error(&self->status.error);
    self->status.error = g_error_copy(update->error);
    show_scored(self, NULL);
  } else if (scored &&
             (scored->embedding->finished || !self->status.quiet || !self->status.holding)) {
    g_clear_error(&self->status.error);
    show_scored(self, scored);
  }
  g_signal_emit_by_name(self, "status-changed");
}

static void submit(KsPanel *self, KsFitMode mode) {
  if (!self->prepared)
    ks_lane_prepare_features(self->features_lane, self->shared, self->features);
  else if (self->file)
    ks_lane_read_coordinates(self->lane, self->prepared, self->file);
  else
    ks_lane_fit(self->lane, self->prepared->problem, &self->spec,
                self->on_request ? KS_FIT_END : mode, self->scored ? self->scored->embedding : NULL,
                &self->plane);
  g_signal_emit_by_name(self, "status-changed");
}

static void refit(KsPanel *self, KsFitMode mode) {
  self->previewing = mode == KS_FIT_PREVIEW;
  if (!self->lane || !self->shared || self->on_request != self->requested)
    return;
  g_clear_error(&self->status.error);
  self->status = (KsPanelStatus){.busy = TRUE, .fraction = -1};
  submit(self, mode);
}

static void on_features(const KsUpdate *update, gpointer data) {
  KsPanel *self = data;
  if (update->result) {
    KS_SHARED_SET(self->prepared, update->result);
    refit(self, KS_FIT_FRESH);
    g_signal_emit_by_name(self, "spec-changed");
  } else if (!self->prepared) {
    on_update(update, self);
  }
}

/* The panel's own features are prepared when it next fits. */
static void take_data(KsPanel *self, const KsPrepared *shared) {
  gboolean is_own = ks_feature_choice_is_own(self->features);
  KS_SHARED_SET(self->shared, shared);
  g_clear_pointer(&self->facets, ks_shared_unref);
  KS_SHARED_SET(self->prepared, is_own ? NULL : shared);
  if (self->lane)
    ks_lane_cancel(self->features_lane);
  if (self->lane && is_own)
    ks_lane_cancel(self->lane);
}

KsPanel *ks_panel_new(KsRunner *runner, const KsPanelState *state) {
  KsPanel *self = g_object_new(KS_TYPE_PANEL, NULL);
  self->lane = ks_lane_new(runner, FALSE, on_update, self);
  self->plane_lane = ks_lane_new(runner, FALSE, on_plane_scored, self);
  self->features_lane = ks_lane_new(runner, FALSE, on_features, self);
  self->added = ks_added_rows_new(runner, announce_added, self);
  ks_panel_set_state(self, state);
  return self;
}

void ks_panel_close(KsPanel *self) {
  g_clear_pointer(&self->lane, ks_lane_close);
  g_clear_pointer(&self->plane_lane, ks_lane_close);
  g_clear_pointer(&self->features_lane, ks_lane_close);
  ks_added_rows_close(self->added);
}

void ks_panel_set_data(KsPanel *self, const KsPrepared *prepared) {
  if (self->shared) {
    self->orientation = KS_ORIENTATION_UPRIGHT;
    self->pinned = TRUE;
    ks_panel_set_viewport(self, KS_VIEWPORT_WHOLE);
  }
  take_data(self, prepared);
  show_scored(self, NULL);
  g_signal_emit_by_name(self, "spec-changed");
  refit(self, KS_FIT_FRESH);
}

void ks_panel_revise_data(KsPanel *self, const KsPrepared *prepared, const gssize *matches) {
  if (!self->lane)
    return;
  g_autoptr(KsPositions) before =
      ks_revision_carry_positions(self->positions ? self->positions : self->before, matches,
                                  ks_problem_count_points(prepared->problem));
  KS_SHARED_SET(self->before, before);
  take_data(self, prepared);
  g_clear_pointer(&self->scored, ks_shared_unref);
  take_positions(self, NULL);
  place_added(self, self->added->path);
  self->pinned = self->pinned && !before;
  self->previewing = FALSE;
  self->revised = g_get_monotonic_time();
  /* A failure stays too, or its message would blink at every edit. */
  self->status = (KsPanelStatus){.busy = TRUE,
                                 .fraction = -1,
                                 .holding = before != NULL,
                                 .quiet = TRUE,
                                 .error = self->status.error};
  g_signal_emit_by_name(self, "picture-changed");
  g_signal_emit_by_name(self, "spec-changed");
  submit(self, KS_FIT_FRESH);
}

void ks_panel_relabel(KsPanel *self, const KsPrepared *prepared) {
  if (!self->lane)
    return;
  gboolean is_own = ks_feature_choice_is_own(self->features);
  if (self->shared->problem == prepared->problem) {
    KS_SHARED_SET(self->shared, prepared);
    if (!is_own)
      KS_SHARED_SET(self->prepared, prepared);
    g_clear_pointer(&self->facets, ks_shared_unref);
    if (self->facet_column && self->scored)
      show_scored(self, self->scored);
    return;
  }
  if (is_own) {
    g_autofree gssize *matches = g_new(gssize, prepared->split->points);
    for (gsize point = 0; point < prepared->split->points; point++)
      matches[point] = (gssize)point;
    ks_panel_revise_data(self, prepared, matches);
    return;
  }
  g_autoptr(KsScoredEmbedding) scored =
      self->scored ? ks_scored_relabel(self->scored, prepared->problem) : NULL;
  gboolean stands = scored && !self->status.busy && !self->spec.method->supervised;
  take_data(self, prepared);
  ks_lane_cancel(self->plane_lane);
  self->pinned = TRUE;
  show_scored(self, scored);
  self->pinned = stands;
  g_signal_emit_by_name(self, "spec-changed");
  if (stands)
    ks_lane_score_plane(self->plane_lane, scored, &self->plane);
  else
    refit(self, scored ? KS_FIT_SWITCH : KS_FIT_FRESH);
  g_signal_emit_by_name(self, "status-changed");
}

KsPanelState ks_panel_get_state(KsPanel *self) {
  return (KsPanelState){self->spec,     self->file,     self->plane,   self->orientation,
                        self->viewport, self->features, self->colours, self->facet_column,
                        self->title,    self->shows};
}

void ks_panel_set_state(KsPanel *self, const KsPanelState *state) {
  gboolean same_features = ks_feature_choices_equal(self->features, state->features);
  gboolean same = same_features && self->spec.method && ks_spec_equal(&self->spec, &state->spec) &&
                  g_strcmp0(self->file, state->file) == 0;
  self->plane = state->plane;
  self->title = state->title;
  self->shows = state->shows;
  self->facet_column = state->facets;
  g_clear_pointer(&self->facets, ks_shared_unref);
  self->orientation = state->orientation;
  self->colours = state->colours;
  self->pinned = TRUE;
  ks_panel_set_viewport(self, state->viewport);
  if (same) {
    show_scored(self, self->scored);
    return;
  }
  g_free(self->file);
  self->file = g_strdup(state->file);
  self->spec = state->spec;
  self->features = state->features;
  if (!same_features) {
    take_data(self, self->shared);
    show_scored(self, NULL);
  }
  refit(self, KS_FIT_FRESH);
  g_signal_emit_by_name(self, "spec-changed");
}

void ks_panel_adopt(KsPanel *self, const KsPanelState *state, const KsScoredEmbedding *scored) {
  ks_panel_set_state(self, state);
  if (scored->embedding->problem != ks_panel_get_problem(self))
    return;
  if (self->lane)
    ks_lane_cancel(self->lane);
  g_clear_error(&self->status.error);
  on_update(&(KsUpdate){.result = (gpointer)scored, .fraction = -1}, self);
}

const char *ks_panel_get_file(KsPanel *self) {
  return self->file;
}

void ks_panel_align(KsPanel *self, const KsPositions *reference) {
  if (!self->scored || self->plane.count || !reference || reference->facets ||
      reference->count != self->positions->count)
    return;
  const KsEmbedding *embedding = self->scored->embedding;
  g_autoptr(KsPositions) aligned = ks_positions_new(
      embedding->coordinates, self->plane.axes, reference,
      ks_spec_has_ordered_axes(&embedding->spec) ? KS_ALIGN_FLIP : KS_ALIGN_ROTATE);
  self->orientation = aligned->orientation;
  self->pinned = TRUE;
  ks_panel_set_viewport(self, KS_VIEWPORT_WHOLE);
  show_scored(self, self->scored);
}

void ks_panel_fit_on_request(KsPanel *self) {
  self->on_request = TRUE;
}

void ks_panel_set_added(KsPanel *self, const char *path) {
  place_added(self, path);
  announce_added(self);
}

const KsAddedRows *ks_panel_get_added(KsPanel *self) {
  return self->added;
}

const KsPrepared *ks_panel_get_prepared(KsPanel *self) {
  return self->prepared;
}

const KsProblem *ks_panel_get_problem(KsPanel *self) {
  return self->prepared ? self->prepared->problem : NULL;
}

void ks_panel_set_spec(KsPanel *self, const KsSpec *spec, KsFitMode mode) {
  if (spec->method != self->spec.method) {
    ks_panel_set_viewport(self, KS_VIEWPORT_WHOLE);
    self->plane = self->plane.count ? ks_first_plane : self->plane;
    self->title = NULL;
  }
  self->spec = *spec;
  self->pinned = FALSE;
  g_clear_pointer(&self->file, g_free);
  refit(self, mode);
  g_signal_emit_by_name(self, "spec-changed");
}

const KsSpec *ks_panel_get_spec(KsPanel *self) {
  return &self->spec;
}

gboolean ks_panel_is_previewing(KsPanel *self) {
  return self->previewing;
}

gboolean ks_panel_is_stopping(KsPanel *self) {
  return self->lane && ks_lane_is_stopping(self->lane);
}

void ks_panel_restart(KsPanel *self) {
  self->requested = self->on_request;
  refit(self, KS_FIT_FRESH);
}

void ks_panel_set_paused(KsPanel *self, gboolean paused) {
  if (!self->lane || !self->status.busy)
    return;
  self->status.paused = paused;
  ks_lane_set_paused(self->lane, paused);
  g_signal_emit_by_name(self, "status-changed");
}

const KsPanelStatus *ks_panel_get_status(KsPanel *self) {
  return &self->status;
}

const KsScoredEmbedding *ks_panel_get_scored(KsPanel *self) {
  return self->scored;
}

const KsPositions *ks_panel_get_positions(KsPanel *self) {
  return self->shown;
}

void ks_panel_set_axes(KsPanel *self, gsize across, gsize up) {
  self->plane = (KsPlane){.axes = {across, up}};
  /* Turning other axes to match the old picture would undo the choice. */
  self->orientation = KS_ORIENTATION_UPRIGHT;
  self->pinned = TRUE;
  ks_panel_set_viewport(self, KS_VIEWPORT_WHOLE);
  show_scored(self, self->scored);
}

const KsPlane *ks_panel_get_plane(KsPanel *self) {
  return &self->plane;
}

void ks_panel_move_plane(KsPanel *self, const KsPlane *plane) {
  if (!self->scored ||
      ks_plane_within(plane, self->scored->embedding->coordinates->columns) != plane)
    return;
  self->plane = *plane;
  self->orientation = KS_ORIENTATION_UPRIGHT;
  g_autoptr(KsPositions) positions = lay_out(self, self->scored->embedding);
  take_positions(self, positions);
  place_added(self, self->added->path);
  g_signal_emit_by_name(self, "plane-moved");
}

void ks_panel_rest_plane(KsPanel *self) {
  if (self->scored && self->plane.count)
    show_scored(self, self->scored);
}

GStrv ks_panel_get_axis_names(KsPanel *self) {
  return self->axis_names;
}

const KsCompass *ks_panel_get_compass(KsPanel *self) {
  return self->compass;
}

void ks_panel_set_viewport(KsPanel *self, KsViewport viewport) {
  self->viewport = viewport;
  g_signal_emit_by_name(self, "viewport-changed");
}

KsViewport ks_panel_get_viewport(KsPanel *self) {
  return self->viewport;
}

static void ks_panel_finalize(GObject *object) {
  KsPanel *self = KS_PANEL(object);
  ks_panel_close(self);
  ks_added_rows_free(self->added);
  ks_shared_unref(self->shared);
  ks_shared_unref(self->prepared);
  g_free(self->file);
  g_strfreev(self->axis_names);
  ks_shared_unref(self->scored);
  ks_shared_unref(self->positions);
  ks_shared_unref(self->before);
  ks_shared_unref(self->shown);
  ks_shared_unref(self->facets);
  ks_shared_unref(self->compass);
  g_clear_error(&self->status.error);
  G_OBJECT_CLASS(ks_panel_parent_class)->finalize(object);
}

static void ks_panel_class_init(KsPanelClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_panel_finalize;
  static const char *const signals[] = {"spec-changed",   "picture-changed", "viewport-changed",
                                        "status-changed", "added-changed",   "plane-moved"};
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_new(signals[i], KS_TYPE_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ks_panel_init(KsPanel *self) {}
