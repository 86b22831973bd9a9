#include "ui/study/subsets.h"

#include "ui/study/selecting.h"

typedef enum { STEP_NONE, STEP_IN, STEP_BACK } Step;

struct _KsSubsets {
  GObject parent_instance;
  KsSession *session;
  KsSplit *shown;
  GPtrArray *levels; /* The rows of the subsets that enclose the one shown, outermost first. */
  Step step;         /* The one being loaded. */
  char *step_rows;
};

G_DEFINE_FINAL_TYPE(KsSubsets, ks_subsets, G_TYPE_OBJECT)

static void take_step(KsSubsets *self, Step step, const char *rows) {
  g_auto(KsDataOptions) options = {0};
  ks_data_options_copy(&options, ks_session_get_options(self->session));
  g_free(options.rows);
  options.rows = g_strdup(rows);
  self->step = step;
  g_free(self->step_rows);
  self->step_rows = g_strdup(rows);
  ks_session_set_options(self->session, &options);
}

gboolean ks_subsets_embed_selection(KsSubsets *self) {
  const KsSplit *split = ks_session_get_prepared(self->session)->split;
  const KsSelection *selection =
      ks_highlights_get_selection(ks_session_get_highlights(self->session));
  gsize training = 0;
  for (gsize point = 0; point < split->train_points; point++)
    training += selection->flags[point];
  if (training < KS_SUBSET_FEWEST_ROWS)
    return FALSE;
  g_autofree char *rows = ks_split_format_rows(split, selection->flags);
  take_step(self, STEP_IN, rows);
  return TRUE;
}

void ks_subsets_step_back(KsSubsets *self) {
  take_step(self, STEP_BACK, self->levels->len ? self->levels->pdata[self->levels->len - 1] : NULL);
}

/* The levels change only once new data shows, so a step that fails or is cancelled leaves them. */
static void arrive(KsSubsets *self, const KsSplit *from) {
  const KsSplit *to = self->shown;
  gboolean same_data = from && from->dataset == to->dataset;
  Step step =
      same_data && g_strcmp0(to->options.rows, self->step_rows) == 0 ? self->step : STEP_NONE;
  if (step == STEP_IN) {
    g_ptr_array_add(self->levels, g_strdup(from->options.rows));
    ks_highlights_set_selection(ks_session_get_highlights(self->session), NULL);
  } else if (step == STEP_BACK) {
    g_ptr_array_set_size(self->levels, MAX((int)self->levels->len - 1, 0));
    ks_session_select_take(self->session, ks_split_parse_rows(to, from->options.rows));
  } else if (!from || g_strcmp0(from->options.source, to->options.source) != 0 ||
             g_strcmp0(from->options.rows, to->options.rows) != 0) {
    g_ptr_array_set_size(self->levels, 0);
  }
}

static void on_load_changed(KsSubsets *self) {
  const KsPrepared *prepared = ks_session_get_prepared(self->session);
  if (!prepared || ks_session_is_loading(self->session))
    return;
  g_autoptr(KsSplit) from = self->shown;
  self->shown = ks_shared_ref(prepared->split);
  if (self->shown != from)
    arrive(self, from);
  self->step = STEP_NONE;
  g_clear_pointer(&self->step_rows, g_free);
}

KsSubsets *ks_subsets_new(KsSession *session) {
  KsSubsets *self = g_object_new(KS_TYPE_SUBSETS, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "load-changed", G_CALLBACK(on_load_changed), self,
                          G_CONNECT_SWAPPED);
  return self;
}

static void ks_subsets_finalize(GObject *object) {
  KsSubsets *self = KS_SUBSETS(object);
  g_object_unref(self->session);
  ks_shared_unref(self->shown);
  g_ptr_array_unref(self->levels);
  g_free(self->step_rows);
  G_OBJECT_CLASS(ks_subsets_parent_class)->finalize(object);
}

static void ks_subsets_class_init(KsSubsetsClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_subsets_finalize;
}

static void ks_subsets_init(KsSubsets *self) {
  self->levels = g_ptr_array_new_with_free_func(g_free);
}
