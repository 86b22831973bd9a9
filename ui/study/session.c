#include "ui/study/session.h"

#include "ui/study/session-private.h"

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

KsHighlights *ks_session_get_highlights(KsSession *self) {
  return self->highlights;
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

void ks_session_run_filter(KsSession *self, const char *text) {
  g_autofree guint8 *passes =
      text ? ks_split_run_filter(self->prepared->split, text, NULL, NULL) : NULL;
  gsize count = passes ? self->prepared->split->points : 0;
  for (gsize point = 0; point < count; point++)
    passes[point] = !passes[point];
  char *kept = passes ? g_strdup(text) : NULL;
  g_free(self->filter);
  self->filter = kept;
  ks_shared_unref(self->filtered);
  self->filtered = ks_selection_new_take(g_steal_pointer(&passes), count);
}

void ks_session_set_filter(KsSession *self, const char *text) {
  if (g_strcmp0(text, self->filter) == 0)
    return;
  ks_session_run_filter(self, text);
  g_signal_emit_by_name(self, "style-changed");
}

const char *ks_session_get_filter(KsSession *self) {
  return self->filter;
}

const KsSelection *ks_session_get_filtered(KsSession *self) {
  return self->filtered;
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

const KsEmbedding *ks_session_get_embedding(KsSession *self, KsPanel *panel) {
  const KsScoredEmbedding *scored = panel && self->prepared ? ks_panel_get_scored(panel) : NULL;
  return scored && ks_prepared_shares_rows(self->prepared, scored->embedding->problem)
             ? scored->embedding
             : NULL;
}

gboolean ks_session_get_plot(KsSession *self, KsPanel *panel, KsPlot *plot) {
  const KsEmbedding *embedding = ks_session_get_embedding(self, panel);
  if (!embedding)
    return FALSE;
  *plot = (KsPlot){
      .positions = ks_panel_get_positions(panel),
      .colouring = self->colouring,
      .hidden = self->hidden,
      .axis_names = ks_panel_get_axis_names(panel),
      .viewport = ks_panel_get_viewport(panel),
      .appearance = self->appearance,
      .selection = ks_highlights_get_selection(self->highlights),
      .marks = ks_highlights_get_marks(self->highlights),
      .filtered = self->filtered,
      .added = ks_panel_get_added(panel)->points,
      .compass = ks_panel_get_compass(panel),
      .prepared = self->prepared,
  };
  const KsColouring *colours = ks_colours_get(self->colours, panel);
  if (colours) {
    plot->classes = self->colouring;
    plot->hidden_classes = self->hidden;
    plot->colouring = colours;
    plot->has_own_colours = ks_colours_are_own(self->colours, panel);
    plot->hidden = plot->has_own_colours ? NULL : ks_colours_get_hidden(self->colours);
  }
  return TRUE;
}

void ks_session_close(KsSession *self) {
  ks_colours_close(self->colours);
  g_clear_pointer(&self->loading, ks_loading_cancel);
  ks_session_remove_all_panels(self);
}

static void ks_session_finalize(GObject *object) {
  KsSession *self = KS_SESSION(object);
  ks_session_close(self);
  g_object_unref(self->panels);
  g_object_unref(self->highlights);
  g_object_unref(self->colours);
  ks_shared_unref(self->runner);
  ks_shared_unref(self->prepared);
  ks_shared_unref(self->colouring);
  g_free(self->hidden);
  g_free(self->filter);
  g_free(self->next_colours);
  ks_shared_unref(self->filtered);
  g_free(self->load_activity);
  ks_data_options_clear(&self->options);
  G_OBJECT_CLASS(ks_session_parent_class)->finalize(object);
}

static void ks_session_class_init(KsSessionClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_session_finalize;
  static const char *const signals[] = {"data-changed",   "load-changed",        "style-changed",
                                        "active-changed", "arrangement-changed", "added-changed"};
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_new(signals[i], KS_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
  g_signal_new("load-failed", KS_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               2, G_TYPE_POINTER, G_TYPE_POINTER);
}

static void ks_session_init(KsSession *self) {
  self->panels = g_list_store_new(KS_TYPE_PANEL);
  self->highlights = g_object_new(KS_TYPE_HIGHLIGHTS, NULL);
  self->appearance = KS_APPEARANCE_DEFAULT;
  self->options.holdout = KS_WINDOW_HOLDOUT;
}
