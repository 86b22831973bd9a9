#include "ui/model/session.h"

#include "engine/methods/registry.h"
#include "ui/model/loading.h"
#include "ui/model/revision.h"

struct _KsSession {
  GObject parent_instance;
  KsRunner *runner;
  GListStore *panels;
  KsPrepared *prepared;
  KsColouring *colouring;
  guint8 *hidden;
  KsAppearance appearance;
  KsColours *colours;
  KsAttention *attention;
  KsPanel *active, *maximised;

  KsDataOptions options;
  KsLoading *loading;
  gboolean opening; /* The load brings a new source, not just new options. */
  char *load_activity;
  double load_fraction;
};

G_DEFINE_FINAL_TYPE(KsSession, ks_session, G_TYPE_OBJECT)

KsSession *ks_session_new(KsRunner *runner) {
  KsSession *self = g_object_new(KS_TYPE_SESSION, NULL);
  self->runner = ks_shared_ref(runner);
  self->colours = ks_colours_new(runner, G_LIST_MODEL(self->panels));
  return self;
}

KsRunner *ks_session_get_runner(KsSession *self) {
  return self->runner;
}

KsAttention *ks_session_get_attention(KsSession *self) {
  return self->attention;
}

KsPanel *ks_session_get_active(KsSession *self) {
  return self->active;
}

void ks_session_set_active(KsSession *self, KsPanel *panel) {
  if (self->active != panel) {
    self->active = panel;
    g_signal_emit_by_name(self, "active-changed");
  }
}

KsPanel *ks_session_get_maximised(KsSession *self) {
  return self->maximised;
}

void ks_session_set_maximised(KsSession *self, KsPanel *panel) {
  if (self->maximised != panel) {
    self->maximised = panel;
    g_signal_emit_by_name(self, "arrangement-changed");
  }
}

GListModel *ks_session_get_panels(KsSession *self) {
  return G_LIST_MODEL(self->panels);
}

guint ks_session_count_panels(KsSession *self) {
  return g_list_model_get_n_items(G_LIST_MODEL(self->panels));
}

KsPanel *ks_session_get_panel(KsSession *self, guint index) {
  /* The list keeps it alive. */
  g_autoptr(KsPanel) panel = g_list_model_get_item(G_LIST_MODEL(self->panels), index);
  return panel;
}

KsPanel *ks_session_add_panel(KsSession *self, const KsSpec *spec) {
  KsPanelState state = ks_panel_state_new(*spec, NULL);
  return ks_session_add_panel_as(self, &state);
}

KsPanel *ks_session_add_panel_as(KsSession *self, const KsPanelState *state) {
  if (ks_session_count_panels(self) >= KS_MAXIMUM_PANELS)
    return NULL;
  g_autoptr(KsPanel) panel = ks_panel_new(self->runner, state);
  if (self->prepared)
    ks_panel_set_data(panel, self->prepared);
  g_list_store_append(self->panels, panel);
  ks_session_set_maximised(self, NULL);
  if (!self->active)
    ks_session_set_active(self, panel);
  return panel;
}

void ks_session_move_panel(KsSession *self, KsPanel *panel, guint index) {
  guint from;
  if (!g_list_store_find(self->panels, panel, &from) || from == index)
    return;
  g_autoptr(KsPanel) held = g_object_ref(panel);
  g_list_store_remove(self->panels, from);
  g_list_store_insert(self->panels, index, held);
}

void ks_session_remove_panel(KsSession *self, KsPanel *panel) {
  guint index;
  if (ks_session_count_panels(self) > 1 && g_list_store_find(self->panels, panel, &index)) {
    if (self->active == panel)
      ks_session_set_active(self, ks_session_get_panel(self, index ? index - 1 : 1));
    ks_session_set_maximised(self, NULL);
    ks_panel_close(panel);
    g_list_store_remove(self->panels, index);
  }
}

static void remove_all_panels(KsSession *self) {
  ks_session_set_active(self, NULL);
  ks_session_set_maximised(self, NULL);
  for (guint i = 0; i < ks_session_count_panels(self); i++)
    ks_panel_close(ks_session_get_panel(self, i));
  g_list_store_remove_all(self->panels);
}

static gboolean has_chosen_methods(KsSession *self) {
  if (!self->prepared)
    return ks_session_count_panels(self) > 0;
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
  const KsColumn *old = self->prepared->dataset->columns->pdata[appearance->column];
  if (next->dataset != self->prepared->dataset &&
      !g_ptr_array_find(next->dataset->columns, ks_dataset_find_column(next->dataset, old->name),
                        &appearance->column)) {
    appearance->colour_by = KS_COLOUR_BY_LABEL;
    appearance->column = 0;
  }
}

static void show_data(KsSession *self, KsPrepared *prepared, KsColouring *colouring) {
  if (self->opening && !has_chosen_methods(self))
    remove_all_panels(self);
  g_autofree gssize *matches = self->opening ? NULL : ks_revision_match(self->prepared, prepared);
  g_autoptr(KsSelection) selected = ks_shared_ref(ks_attention_get_selection(self->attention));
  g_autoptr(KsSelection) kept = ks_attention_carry_over(self->attention, self->prepared, prepared);
  if (matches)
    kept = ks_revision_carry_selection(selected, matches, colouring->count);
  if (!self->prepared || self->prepared->problem->train != prepared->problem->train)
    ks_runner_clear_cache(self->runner);
  gboolean same_groups = self->prepared &&
                         (matches || self->prepared->dataset == prepared->dataset) &&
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
  if (ks_session_count_panels(self) == 0) {
    KsSpec first[KS_FIRST_VIEW_PANELS];
    gsize count = ks_first_view(&prepared->problem->shape, first);
    for (gsize i = 0; i < count; i++)
      ks_session_add_panel(self, &first[i]);
  }
  g_signal_emit_by_name(self, "data-changed");
  if (kept)
    ks_attention_set_selection(self->attention, kept);
}

static void end_load(KsSession *self) {
  self->loading = NULL;
  g_clear_pointer(&self->load_activity, g_free);
  if (self->prepared)
    ks_data_options_copy(&self->options, &self->prepared->options);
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
    g_signal_emit_by_name(self, "load-failed", error->message, &tried);
}

static void start_load(KsSession *self, const KsDataOptions *options, gboolean opening) {
  static const KsLoadingCallbacks callbacks = {on_load_progress, on_load_done};
  self->opening = opening || !self->prepared || (self->loading && self->opening);
  gboolean reuse = !self->opening && ks_data_options_load_alike(options, &self->prepared->options);
  g_clear_pointer(&self->loading, ks_loading_cancel);
  self->loading =
      ks_loading_start(options, reuse ? self->prepared->dataset : NULL, &callbacks, self);
  if (options != &self->options)
    ks_data_options_copy(&self->options, options);
  g_signal_emit_by_name(self, "load-changed");
}

void ks_session_open(KsSession *self, const KsDataOptions *options) {
  start_load(self, options, TRUE);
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

void ks_session_return_to(KsSession *self, KsPrepared *prepared, KsColouring *colouring) {
  ks_session_cancel_load(self);
  self->opening = FALSE;
  if (prepared != self->prepared)
    on_load_done(prepared, colouring, NULL, self);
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

const guint8 *ks_session_get_hidden(KsSession *self) {
  return self->hidden;
}

void ks_session_set_hidden(KsSession *self, gsize group, gboolean hidden) {
  g_return_if_fail(self->colouring && group < self->colouring->group_count);
  if (self->hidden[group] != hidden) {
    self->hidden[group] = hidden;
    g_signal_emit_by_name(self, "style-changed");
  }
}

KsAppearance ks_session_get_appearance(KsSession *self) {
  return self->appearance;
}

void ks_session_set_appearance(KsSession *self, KsAppearance appearance) {
  self->appearance = appearance;
  ks_colours_choose(self->colours, self->prepared, appearance);
  g_signal_emit_by_name(self, "style-changed");
}

KsColours *ks_session_get_colours(KsSession *self) {
  return self->colours;
}

gboolean ks_session_get_scene(KsSession *self, KsPanel *panel, KsScene *scene) {
  const KsFrame *frame = ks_panel_get_frame(panel);
  if (!frame || frame->snapshot->problem != self->prepared->problem)
    return FALSE;
  *scene = (KsScene){
      .layout = ks_panel_get_layout(panel),
      .colouring = self->colouring,
      .hidden = self->hidden,
      .axis_names = frame->snapshot->axis_names,
      .viewport = ks_panel_get_viewport(panel),
      .appearance = self->appearance,
      .selection = ks_attention_get_selection(self->attention),
      .marks = ks_attention_get_marks(self->attention),
      .prepared = self->prepared,
  };
  const KsColouring *colours = ks_colours_get(self->colours, panel);
  if (colours) {
    scene->classes = self->colouring;
    scene->hidden_classes = self->hidden;
    scene->colouring = colours;
    scene->hidden = ks_colours_get_hidden(self->colours);
  }
  return TRUE;
}

void ks_session_close(KsSession *self) {
  ks_colours_close(self->colours);
  g_clear_pointer(&self->loading, ks_loading_cancel);
  remove_all_panels(self);
}

static void ks_session_finalize(GObject *object) {
  KsSession *self = KS_SESSION(object);
  ks_session_close(self);
  g_object_unref(self->panels);
  g_object_unref(self->attention);
  g_object_unref(self->colours);
  ks_shared_unref(self->runner);
  ks_shared_unref(self->prepared);
  ks_shared_unref(self->colouring);
  g_free(self->hidden);
  g_free(self->load_activity);
  ks_data_options_clear(&self->options);
  G_OBJECT_CLASS(ks_session_parent_class)->finalize(object);
}

static void ks_session_class_init(KsSessionClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_session_finalize;
  static const char *const signals[] = {"data-changed", "load-changed", "style-changed",
                                        "active-changed", "arrangement-changed"};
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_new(signals[i], KS_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
  g_signal_new("load-failed", KS_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               2, G_TYPE_STRING, G_TYPE_POINTER);
}

static void ks_session_init(KsSession *self) {
  self->panels = g_list_store_new(KS_TYPE_PANEL);
  self->attention = g_object_new(KS_TYPE_ATTENTION, NULL);
  self->appearance = KS_APPEARANCE_DEFAULT;
  self->options.holdout = KS_WINDOW_HOLDOUT;
}
