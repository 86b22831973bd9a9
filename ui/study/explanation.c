#include "ui/study/explanation.h"

#include "engine/core/fairness.h"
#include "ui/plot/fit-charts.h"

struct _KsExplanation {
  GObject parent_instance;
  KsSession *session;
  KsPanel *panel;
  KsLane *spectrum_lane, *kernel_lane;
  KsEmbedding *embedding;
  KsDense *spectrum;
  KsKernelMap *kernel;
};

G_DEFINE_FINAL_TYPE(KsExplanation, ks_explanation, G_TYPE_OBJECT)

typedef struct {
  KsPrepared *prepared;
  KsSpec spec;
} Request;
KS_DEFINE_SHARED(Request)

static void clear_request(gpointer data) {
  ks_shared_unref(((Request *)data)->prepared);
}

static void submit(KsExplanation *self, KsLane *lane, KsTaskFunc func, KsSpec spec) {
  g_autoptr(Request) request = ks_shared_new(sizeof *request, clear_request);
  *request = (Request){ks_shared_ref(ks_panel_get_prepared(self->panel)), spec};
  ks_lane_submit(lane, func, request, KS_REPLACE_AFTER_RESULT);
}

static gboolean find_spectrum(KsTask *task, gconstpointer data) {
  const Request *request = data;
  g_autoptr(KsFit) fit =
      ks_fit_start(ks_task_get_context(task), request->prepared->problem, &request->spec, NULL);
  if (fit)
    ks_task_publish(task, fit->eigenvalues);
  return fit != NULL;
}

static gboolean find_kernel(KsTask *task, gconstpointer data) {
  const Request *request = data;
  g_autoptr(KsKernelMap) map =
      ks_kernel_map_new(ks_task_get_context(task), request->prepared, &request->spec);
  if (map)
    ks_task_publish(task, map);
  return map != NULL;
}

/* If the longer fit fails, the panel's own eigenvalues stay. */
static void on_spectrum(const KsUpdate *update, gpointer data) {
  KsExplanation *self = data;
  if (!update->result)
    return;
  KS_SHARED_SET(self->spectrum, update->result);
  g_signal_emit_by_name(self, "changed");
}

static void on_kernel(const KsUpdate *update, gpointer data) {
  KsExplanation *self = data;
  if (!update->result && !update->error)
    return;
  KS_SHARED_SET(self->kernel, update->error ? NULL : update->result);
  g_signal_emit_by_name(self, "changed");
}

/* A panel shows its last picture until the new method has one. */
static const KsEmbedding *find_snapshot(KsExplanation *self) {
  const KsEmbedding *embedding = ks_session_get_embedding(self->session, self->panel);
  return embedding && embedding->spec.method == ks_panel_get_spec(self->panel)->method ? embedding
                                                                                       : NULL;
}

/* Asking only once there is a picture means that the panel never waits on a stage built here. */
static void renew_kernel(KsExplanation *self, const KsEmbedding *last, const KsEmbedding *next) {
  if (!last || !next || last->problem != next->problem || last->spec.method != next->spec.method) {
    ks_lane_cancel(self->kernel_lane);
    g_clear_pointer(&self->kernel, ks_shared_unref);
  } else if (ks_spec_equal(&last->spec, &next->spec)) {
    return;
  }
  if (next && next->spec.method->kernel)
    submit(self, self->kernel_lane, find_kernel, next->spec);
}

static void renew_spectrum(KsExplanation *self, const KsEmbedding *next) {
  ks_lane_cancel(self->spectrum_lane);
  KS_SHARED_SET(self->spectrum,
                next && !ks_spec_shows_steps(&next->spec) ? next->eigenvalues : NULL);
  if (!next || !self->spectrum || next->preview ||
      self->spectrum->columns == ks_spectrum_get_length(next))
    return;
  KsSpec longer = next->spec;
  ks_spec_set(&longer, "dims", (double)ks_spectrum_get_length(next));
  submit(self, self->spectrum_lane, find_spectrum, longer);
}

static void set_snapshot(KsExplanation *self, const KsEmbedding *next) {
  renew_kernel(self, self->embedding, next);
  renew_spectrum(self, next);
  KS_SHARED_SET(self->embedding, next);
}

static void follow_panel(KsExplanation *self) {
  const KsEmbedding *next = find_snapshot(self);
  if (next != self->embedding)
    set_snapshot(self, next);
  if (next && !ks_spec_equal(&next->spec, ks_panel_get_spec(self->panel)))
    ks_lane_cancel(self->spectrum_lane); /* A slider has begun to move, and needs the cores. */
  g_signal_emit_by_name(self, "changed");
}

static void follow_session(KsExplanation *self) {
  if (self->panel)
    g_signal_handlers_disconnect_by_data(self->panel, self);
  if (g_set_object(&self->panel, ks_session_get_active(self->session)))
    set_snapshot(self, NULL);
  if (self->panel) {
    g_signal_connect_swapped(self->panel, "spec-changed", G_CALLBACK(follow_panel), self);
    g_signal_connect_swapped(self->panel, "picture-changed", G_CALLBACK(follow_panel), self);
  }
  follow_panel(self);
}

KsExplanation *ks_explanation_new(KsSession *session) {
  KsExplanation *self = g_object_new(KS_TYPE_EXPLANATION, NULL);
  self->session = g_object_ref(session);
  self->spectrum_lane = ks_lane_new(ks_session_get_runner(session), TRUE, on_spectrum, self);
  self->kernel_lane = ks_lane_new(ks_session_get_runner(session), TRUE, on_kernel, self);
  g_signal_connect_swapped(session, "active-changed", G_CALLBACK(follow_session), self);
  g_signal_connect_swapped(session, "data-changed", G_CALLBACK(follow_session), self);
  follow_session(self);
  return self;
}

KsPanel *ks_explanation_get_panel(KsExplanation *self) {
  return self->panel;
}

const KsEmbedding *ks_explanation_get_embedding(KsExplanation *self) {
  return self->embedding;
}

const KsDense *ks_explanation_get_spectrum(KsExplanation *self) {
  return self->spectrum;
}

const KsKernelMap *ks_explanation_get_kernel(KsExplanation *self) {
  return self->kernel;
}

static void ks_explanation_finalize(GObject *object) {
  KsExplanation *self = KS_EXPLANATION(object);
  ks_lane_close(self->spectrum_lane);
  ks_lane_close(self->kernel_lane);
  if (self->panel)
    g_signal_handlers_disconnect_by_data(self->panel, self);
  g_signal_handlers_disconnect_by_data(self->session, self);
  g_clear_object(&self->panel);
  g_object_unref(self->session);
  ks_shared_unref(self->embedding);
  ks_shared_unref(self->spectrum);
  ks_shared_unref(self->kernel);
  G_OBJECT_CLASS(ks_explanation_parent_class)->finalize(object);
}

static void ks_explanation_class_init(KsExplanationClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_explanation_finalize;
  g_signal_new("changed", KS_TYPE_EXPLANATION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
}

static void ks_explanation_init(KsExplanation *self) {}
