/* Loading a session's data, and carrying the view over to it. */
#include "datasets/models/model-file.h"
#include "datasets/models/model-table.h"
#include "datasets/writers/file.h"
#include "engine/core/imported-coordinates.h"
#include "engine/methods/registry.h"
#include "ui/plot/colour-by.h"
#include "ui/study/revision.h"
#include "ui/study/session-private.h"
#include "ui/study/session.h"

gboolean ks_session_has_chosen_methods(KsSession *self) {
  if (!self->prepared)
    return ks_session_count_panels(self) > 0;
  if (ks_dataset_is_model(self->prepared->split->dataset))
    return FALSE;
  KsSpec first[KS_FIRST_VIEW_PANELS];
  gsize count = ks_first_view(&self->prepared->problem->shape, first);
  if (count != ks_session_count_panels(self))
    return TRUE;
  for (guint i = 0; i < count; i++)
    if (ks_panel_get_spec(ks_session_get_panel(self, i))->method != first[i].method)
      return TRUE;
  return FALSE;
}

/* A column or a feature is known by its place, which in other data may hold something else. */
static void carry_colours(KsSession *self, const KsPrepared *next) {
  g_autofree char *name = g_steal_pointer(&self->next_colours);
  KsAppearance *appearance = &self->appearance;
  if (name)
    appearance->colour_by =
        g_strcmp0(name, next->split->label_name) == 0 ? KS_COLOUR_BY_LABEL : KS_COLOUR_BY_COLUMN;
  else if (self->prepared)
    name = ks_appearance_get_name(*appearance, self->prepared);
  if (name)
    *appearance = ks_appearance_find_name(*appearance, name, next);
}

/* Classes stay hidden by name, for an edit may change their order. */
static void carry_hidden(KsSession *self, const KsColouring *next, gboolean same_data) {
  g_autofree guint8 *old = self->hidden;
  self->hidden = g_new0(guint8, next->group_count);
  if (!same_data || g_strcmp0(self->colouring->title, next->title) != 0 ||
      self->colouring->kind != next->kind)
    return;
  self->hidden[next->group_count - 1] = old[self->colouring->group_count - 1];
  for (gsize was = 0; next->kind == KS_LABELS_CLASS && was + 1 < self->colouring->group_count;
       was++)
    for (gsize group = 0; old[was] && group + 1 < next->group_count; group++)
      self->hidden[group] |= g_str_equal(self->colouring->names[was], next->names[group]);
}

/* Added rows, the filter, and a panel's own features or colours belong to the data that they were
 * chosen for. */
static void forget_other_data(KsSession *self) {
  ks_session_set_added(self, NULL);
  ks_session_run_filter(self, NULL);
  for (guint i = 0; i < ks_session_count_panels(self); i++) {
    KsPanelState state = ks_panel_get_state(ks_session_get_panel(self, i));
    if ((!state.file && ks_feature_choice_is_own(state.features)) || state.colours.is_set) {
      state.features = (KsFeatureChoice){0};
      state.colours = (KsOwnColours){0};
      ks_panel_set_state(ks_session_get_panel(self, i), &state);
    }
  }
}

static void add_first_view(KsSession *self, const KsPrepared *prepared) {
  if (ks_dataset_is_model(prepared->split->dataset)) {
    KsPanelState state =
        ks_panel_state_new(ks_spec_new(&ks_method_imported), prepared->split->options.source);
    ks_session_add_panel_as(self, &state);
    return;
  }
  KsSpec first[KS_FIRST_VIEW_PANELS];
  gsize count = ks_first_view(&prepared->problem->shape, first);
  for (gsize i = 0; i < count; i++)
    ks_session_add_panel(self, &first[i]);
}

static void take_data(KsSession *self, KsPrepared *prepared, KsColouring *colouring,
                      gboolean is_revision) {
  carry_hidden(self, colouring,
               self->prepared &&
                   (is_revision || ks_dataset_get_loaded(self->prepared->split->dataset) ==
                                       ks_dataset_get_loaded(prepared->split->dataset)));
  carry_colours(self, prepared);
  ks_colours_choose(self->colours, prepared, self->appearance);
  KS_SHARED_SET(self->prepared, prepared);
  KS_SHARED_SET(self->colouring, colouring);
  ks_session_run_filter(self, self->filter);
}

/* The pictures and the selection stay. */
static void show_edit(KsSession *self, KsPrepared *prepared, KsColouring *colouring) {
  take_data(self, prepared, colouring, FALSE);
  for (guint i = 0; i < ks_session_count_panels(self); i++)
    ks_panel_relabel(ks_session_get_panel(self, i), prepared);
  g_signal_emit_by_name(self, "data-changed");
  g_signal_emit_by_name(self, "style-changed");
}

static void show_data(KsSession *self, KsPrepared *prepared, KsColouring *colouring) {
  gboolean is_model = ks_dataset_is_model(prepared->split->dataset);

  if (self->opening && (is_model || !ks_session_has_chosen_methods(self)))
    ks_session_remove_all_panels(self);
  if (self->prepared &&
      g_strcmp0(self->prepared->split->options.source, prepared->split->options.source) != 0)
    forget_other_data(self);
  g_autofree gssize *matches = self->opening ? NULL : ks_revision_match(self->prepared, prepared);
  g_autoptr(KsSelection) selected = ks_shared_ref(ks_highlights_get_selection(self->highlights));
  g_autoptr(KsSelection) kept =
      ks_highlights_carry_over(self->highlights, self->prepared, prepared);
  if (matches)
    kept = ks_revision_carry_selection(selected, matches, colouring->count);
  if (!self->prepared || self->prepared->problem->train != prepared->problem->train)
    ks_runner_clear_cache(self->runner);
  take_data(self, prepared, colouring, matches != NULL);

  for (guint i = 0; i < ks_session_count_panels(self); i++)
    if (matches)
      ks_panel_revise_data(ks_session_get_panel(self, i), prepared, matches);
    else
      ks_panel_set_data(ks_session_get_panel(self, i), prepared);
  if (ks_session_count_panels(self) == 0)
    add_first_view(self, prepared);
  g_signal_emit_by_name(self, "data-changed");
  if (kept)
    ks_highlights_set_selection(self->highlights, kept);
}

static void end_load(KsSession *self) {
  self->loading = NULL;
  g_clear_pointer(&self->load_activity, g_free);
  g_clear_pointer(&self->next_colours, g_free);
  if (self->prepared)
    ks_data_options_copy(&self->options, &self->prepared->split->options);
  g_signal_emit_by_name(self, "load-changed");
}

static void on_load_progress(const char *activity, double fraction, gpointer data) {
  KsSession *self = data;
  g_free(self->load_activity);
  self->load_activity = g_strdup(activity);
  self->load_fraction = fraction;
  g_signal_emit_by_name(self, "load-changed");
}

static void on_load_done(KsPrepared *prepared, KsColouring *colouring, const GError *error,
                         gpointer data) {
  KsSession *self = data;
  self->loading = NULL;
  g_auto(KsDataOptions) tried = {0};
  ks_data_options_copy(&tried, &self->options);
  /* Held until every widget has let go, so that the last reference is not dropped here. */
  KsPrepared *replaced = prepared ? ks_shared_ref(self->prepared) : NULL;
  if (prepared && self->prepared && ks_prepared_shares_points(prepared, self->prepared))
    show_edit(self, prepared, colouring);
  else if (prepared)
    show_data(self, prepared, colouring);
  /* A handler may have begun another load. */
  if (!self->loading)
    end_load(self);
  ks_runner_discard(self->runner, replaced);
  if (error)
    g_signal_emit_by_name(self, "load-failed", error, &tried);
}

static void start_load(KsSession *self, const KsDataOptions *options, gboolean opening) {
  static const KsLoadingCallbacks callbacks = {on_load_progress, on_load_done};
  self->opening = opening || !self->prepared || (self->loading && self->opening);
  gboolean reuse =
      !self->opening && ks_data_options_load_alike(options, &self->prepared->split->options);
  g_clear_pointer(&self->loading, ks_loading_cancel);
  self->loading = ks_loading_start(options, reuse ? self->prepared : NULL, &callbacks, self);
  if (options != &self->options)
    ks_data_options_copy(&self->options, options);
  g_signal_emit_by_name(self, "load-changed");
}

void ks_session_open(KsSession *self, const KsDataOptions *options) {
  g_auto(KsDataOptions) wanted = {0};
  ks_data_options_copy(&wanted, options);
  /* Every row of a model was a training row. */
  if (ks_path_has_ending(options->source, KS_MODEL_SUFFIX))
    wanted.holdout = 0;
  start_load(self, &wanted, TRUE);
}

void ks_session_set_options(KsSession *self, const KsDataOptions *options) {
  start_load(self, options, FALSE);
}

const KsDataOptions *ks_session_get_options(KsSession *self) {
  return &self->options;
}

void ks_session_cancel_load(KsSession *self) {
  if (self->loading) {
    ks_loading_cancel(self->loading);
    end_load(self);
  }
}

gboolean ks_session_is_loading(KsSession *self) {
  return self->loading != NULL;
}

const char *ks_session_get_load_activity(KsSession *self, double *fraction) {
  *fraction = self->load_fraction;
  return self->load_activity;
}

const KsPrepared *ks_session_get_prepared(KsSession *self) {
  return self->prepared;
}

const KsColouring *ks_session_get_colouring(KsSession *self) {
  return self->colouring;
}

void ks_session_colour_after_load(KsSession *self, const char *column) {
  g_free(self->next_colours);
  self->next_colours = g_strdup(column);
}
