#include "ui/study/colours.h"

/* One colouring, and the lane that keeps it up to date. */
typedef struct {
  KsColours *owner;
  KsPanel *panel; /* NULL for the legend's. */
  KsLane *lane;
  KsScoredEmbedding *scored, *other; /* The last asked for. The second is for a disagreement. */
  KsColouring *colouring;
  KsOwnColours own;
  gboolean busy;
} Job;

struct _KsColours {
  GObject parent_instance;
  KsRunner *runner;
  GListModel *panels;
  KsPrepared *prepared;
  KsAppearance appearance;
  Job *legend;
  GHashTable *jobs; /* Each panel's. */
  guint8 *hidden;
};

G_DEFINE_FINAL_TYPE(KsColours, ks_colours, G_TYPE_OBJECT)

typedef struct {
  KsAppearance appearance;
  KsPrepared *prepared;
  KsScoredEmbedding *scored, *other;
} Request;
KS_DEFINE_SHARED(Request)

static void clear_request(gpointer data) {
  Request *request = data;
  ks_shared_unref(request->prepared);
  ks_shared_unref(request->scored);
  ks_shared_unref(request->other);
}

/* Colours tell of the picture, so they see only the plane that it shows. */
static KsEmbedding *flatten(const KsScoredEmbedding *scored) {
  const KsEmbedding *whole = scored ? scored->embedding : NULL;
  if (!whole || whole->coordinates->columns <= 2)
    return ks_shared_ref(whole);
  KsEmbedding *flat = ks_embedding_relabel(whole, whole->problem);
  g_autoptr(KsDense) places = ks_plane_project(
      ks_plane_within(&scored->plane, whole->coordinates->columns), whole->coordinates, FALSE);
  KS_SHARED_SET(flat->coordinates, places);
  return flat;
}

static gboolean colour(KsTask *task, gconstpointer data) {
  const Request *request = data;
  KsContext *context = ks_task_get_context(task);
  g_autoptr(KsEmbedding) flat = flatten(request->scored), other = flatten(request->other);
  g_autoptr(KsColouring) colouring =
      request->appearance.colour_by == KS_COLOUR_BY_DISAGREEMENT
          ? ks_colouring_new_for_disagreement(context, request->prepared, flat, other)
          : ks_colouring_new_for_appearance(context, request->appearance, request->prepared, flat);
  if (colouring)
    ks_task_publish(task, colouring);
  return colouring != NULL;
}

static void on_update(const KsUpdate *update, gpointer data) {
  Job *job = data;
  KsColours *self = job->owner;
  job->busy = update->busy;
  if (!update->result)
    return;
  KS_SHARED_SET(job->colouring, update->result);
  if (job == self->legend) {
    g_free(self->hidden);
    self->hidden = g_new0(guint8, job->colouring->group_count);
  }
  g_signal_emit_by_name(self, "changed");
}

static KsAppearance get_appearance(const Job *job) {
  const KsColours *self = job->owner;
  return job->own.is_set ? ks_appearance_find_name((KsAppearance){.colour_by = job->own.colour_by},
                                                   job->own.name, self->prepared)
                         : self->appearance;
}

static void submit(Job *job) {
  KsColours *self = job->owner;
  g_autoptr(Request) request = ks_shared_new(sizeof *request, clear_request);
  *request = (Request){get_appearance(job), ks_shared_ref(self->prepared),
                       ks_shared_ref(job->scored), ks_shared_ref(job->other)};
  if (!job->lane)
    job->lane = ks_lane_new(self->runner, TRUE, on_update, job);
  job->busy = TRUE;
  ks_lane_submit(job->lane, colour, request, KS_REPLACE_AFTER_RESULT);
}

static void stop(Job *job) {
  g_clear_pointer(&job->lane, ks_lane_close);
  g_clear_pointer(&job->scored, ks_shared_unref);
  g_clear_pointer(&job->other, ks_shared_unref);
  job->busy = FALSE;
}

static const KsScoredEmbedding *get_settled(KsColours *self, guint index) {
  g_autoptr(KsPanel) panel = g_list_model_get_item(self->panels, index);
  const KsScoredEmbedding *scored = panel ? ks_panel_get_scored(panel) : NULL;
  return scored && scored->embedding->finished && !scored->embedding->preview &&
                 ks_prepared_shares_rows(self->prepared, scored->embedding->problem)
             ? scored
             : NULL;
}

/* While either panel is being fitted, the last colours stay. */
static void follow_pair(KsColours *self) {
  if (!self->prepared || self->appearance.colour_by != KS_COLOUR_BY_DISAGREEMENT)
    return;
  const KsScoredEmbedding *a = get_settled(self, self->appearance.pair[0]);
  const KsScoredEmbedding *b = get_settled(self, self->appearance.pair[1]);
  if (a && b && (a != self->legend->scored || b != self->legend->other)) {
    KS_SHARED_SET(self->legend->scored, a);
    KS_SHARED_SET(self->legend->other, b);
    submit(self->legend);
  }
}

static void follow_picture(Job *job) {
  KsColours *self = job->owner;
  follow_pair(self);
  KsOwnColours own = ks_panel_get_state(job->panel).colours;
  if (!ks_own_colours_equal(own, job->own)) {
    stop(job);
    g_clear_pointer(&job->colouring, ks_shared_unref);
    job->own = own;
  }
  if (!self->prepared)
    return;
  const KsScoredEmbedding *scored = ks_panel_get_scored(job->panel);
  if (!ks_colour_by_differs(get_appearance(job).colour_by)) {
    if (own.is_set && !job->lane)
      submit(job);
  } else if (scored && ks_prepared_shares_rows(self->prepared, scored->embedding->problem) &&
             scored != job->scored) {
    KS_SHARED_SET(job->scored, scored);
    submit(job);
  }
}

static Job *new_job(KsColours *self, KsPanel *panel) {
  Job *job = g_new0(Job, 1);
  job->owner = self;
  if (panel) {
    job->panel = g_object_ref(panel);
    g_signal_connect_swapped(panel, "picture-changed", G_CALLBACK(follow_picture), job);
    g_signal_connect_swapped(panel, "status-changed", G_CALLBACK(follow_picture), job);
    follow_picture(job);
  }
  return job;
}

static void free_job(gpointer data) {
  Job *job = data;
  stop(job);
  if (job->panel) {
    g_signal_handlers_disconnect_by_data(job->panel, job);
    g_object_unref(job->panel);
  }
  ks_shared_unref(job->colouring);
  g_free(job);
}

static void follow_panels(KsColours *self) {
  g_autoptr(GHashTable) old = self->jobs;
  self->jobs = g_hash_table_new_full(NULL, NULL, NULL, free_job);
  for (guint i = 0; i < g_list_model_get_n_items(self->panels); i++) {
    g_autoptr(KsPanel) panel = g_list_model_get_item(self->panels, i);
    gpointer job;
    if (!g_hash_table_steal_extended(old, panel, NULL, &job))
      job = new_job(self, panel);
    g_hash_table_insert(self->jobs, panel, job);
  }
  follow_pair(self);
}

KsColours *ks_colours_new(KsRunner *runner, GListModel *panels) {
  KsColours *self = g_object_new(KS_TYPE_COLOURS, NULL);
  self->runner = ks_shared_ref(runner);
  self->panels = g_object_ref(panels);
  g_signal_connect_object(panels, "items-changed", G_CALLBACK(follow_panels), self,
                          G_CONNECT_SWAPPED);
  follow_panels(self);
  return self;
}

void ks_colours_close(KsColours *self) {
  g_clear_pointer(&self->runner, ks_shared_unref);
  g_clear_pointer(&self->prepared, ks_shared_unref);
  stop(self->legend);
  g_hash_table_remove_all(self->jobs);
}

void ks_colours_choose(KsColours *self, const KsPrepared *prepared, KsAppearance appearance) {
  appearance.colour_by =
      prepared ? ks_appearance_get_colour_by(appearance, prepared) : KS_COLOUR_BY_LABEL;
  if (!self->runner ||
      (prepared == self->prepared && appearance.colour_by == self->appearance.colour_by &&
       appearance.column == self->appearance.column &&
       memcmp(appearance.pair, self->appearance.pair, sizeof appearance.pair) == 0))
    return;
  gboolean same_points =
      prepared && self->prepared && ks_prepared_shares_points(prepared, self->prepared);
  stop(self->legend);
  /* Otherwise the old colours stay until the new arrive, so that the label's do not flash by. */
  if (!same_points || appearance.colour_by == KS_COLOUR_BY_LABEL)
    g_clear_pointer(&self->legend->colouring, ks_shared_unref);
  KS_SHARED_SET(self->prepared, prepared);
  self->appearance = appearance;
  if (appearance.colour_by != KS_COLOUR_BY_LABEL)
    submit(self->legend);
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, self->jobs);
  for (gpointer value; g_hash_table_iter_next(&iterator, NULL, &value);) {
    Job *job = value;
    stop(job);
    if (!same_points || !job->own.is_set)
      g_clear_pointer(&job->colouring, ks_shared_unref);
    follow_picture(job);
  }
}

gboolean ks_colours_are_own(KsColours *self, KsPanel *panel) {
  const Job *job = g_hash_table_lookup(self->jobs, panel);
  return job && job->own.is_set && job->colouring;
}

const KsColouring *ks_colours_get(KsColours *self, KsPanel *panel) {
  const KsColouring *legend = self->legend->colouring;
  const Job *job = g_hash_table_lookup(self->jobs, panel);
  if (ks_colours_are_own(self, panel))
    return job->colouring;
  /* A panel's colours may arrive before the legend that explains them. */
  gboolean explained = job && job->colouring && legend && legend->per_panel &&
                       g_str_equal(legend->title, job->colouring->title);
  return explained ? job->colouring : legend;
}

gboolean ks_colours_is_awaited(KsColours *self, KsPanel *panel) {
  const Job *job = g_hash_table_lookup(self->jobs, panel);
  return (self->legend->busy && !self->legend->colouring) || (job && job->busy && !job->colouring);
}

static gboolean is_job_busy(gpointer panel, gpointer job, gpointer unused) {
  return ((Job *)job)->busy;
}

gboolean ks_colours_is_busy(KsColours *self) {
  return self->legend->busy || g_hash_table_find(self->jobs, is_job_busy, NULL);
}

const guint8 *ks_colours_get_hidden(KsColours *self) {
  return self->hidden;
}

void ks_colours_set_hidden(KsColours *self, gsize group, gboolean hidden) {
  g_return_if_fail(self->legend->colouring && group < self->legend->colouring->group_count);
  if (self->hidden[group] != hidden) {
    self->hidden[group] = hidden;
    g_signal_emit_by_name(self, "changed");
  }
}

static void ks_colours_finalize(GObject *object) {
  KsColours *self = KS_COLOURS(object);
  ks_colours_close(self);
  free_job(self->legend);
  g_hash_table_unref(self->jobs);
  g_object_unref(self->panels);
  g_free(self->hidden);
  G_OBJECT_CLASS(ks_colours_parent_class)->finalize(object);
}

static void ks_colours_class_init(KsColoursClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_colours_finalize;
  g_signal_new("changed", KS_TYPE_COLOURS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ks_colours_init(KsColours *self) {
  self->legend = new_job(self, NULL);
  self->jobs = g_hash_table_new(NULL, NULL);
}
