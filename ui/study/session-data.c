/* Loading a session's data, and carrying the view over to it. */
#include "datasets/models/model-file.h"
#include "datasets/models/model-table.h"
#include "datasets/writers/file.h"
#include "engine/core/imported-coordinates.h"
#include "engine/methods/registry.h"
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

/* A column is known by its place, which in other data may hold something else. */
static void keep_colour_column(KsSession *self, const KsPrepared *next) {
  KsAppearance *appearance = &self->appearance;
  if (!self->prepared ||
      ks_appearance_get_colour_by(*appearance, self->prepared) != KS_COLOUR_BY_COLUMN)
    return;
  const KsColumn *old = self->prepared->split->dataset->columns->pdata[appearance->column];
  if (next->split->dataset != self->prepared->split->dataset &&
      !g_ptr_array_find(next->split->dataset->columns,
                        ks_dataset_find_column(next->split->dataset, old->name),
                        &appearance->column)) {
    appearance->colour_by = KS_COLOUR_BY_LABEL;
    appearance->column = 0;
  }
}

/* Added rows, and a panel's own file or columns, belong to the data that they were chosen for. */
static void forget_other_data(KsSession *self) {
  ks_session_set_added(self, NULL);
  for (guint i = 0; i < ks_session_count_panels(self); i++) {
    KsPanelState state = ks_panel_get_state(ks_session_get_panel(self, i));
    if (!state.file && ks_feature_choice_is_own(state.features)) {
      state.features = (KsFeatureChoice){0};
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
  gboolean same_groups = self->prepared &&
                         (matches || self->prepared->split->dataset == prepared->split->dataset) &&
                         g_strcmp0(self->colouring->title, colouring->title) == 0 &&
                         self->colouring->group_count == colouring->group_count;
  if (!same_groups) {
    g_free(self->hidden);
    self->hidden = g_new0(guint8, colouring->group_count);
  }
  keep_colour_column(self, prepared);
  ks_colours_choose(self->colours, prepared, self->appearance);
  KS_SHARED_SET(self->prepared, prepared);
  KS_SHARED_SET(self->colouring, colouring);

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
  if (prepared)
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
  self->loading =
      ks_loading_start(options, reuse ? self->prepared->split->dataset : NULL, &callbacks, self);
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
