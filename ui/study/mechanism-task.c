#include "ui/study/mechanism-task.h"

typedef struct {
  KsShows kind;
  KsPrepared *prepared;
  KsEmbedding *embedding;
  KsPositions *shown;
} Request;

struct KsMechanismTask {
  KsLane *lane;
  KsPanel *panel;
  Request *request;
  KsMechanism *mechanism;
  void (*changed)(gpointer data);
  gpointer data;
};

static void clear_request(gpointer data) {
  Request *request = data;
  ks_shared_unref(request->prepared);
  ks_shared_unref(request->embedding);
  ks_shared_unref(request->shown);
}

static gboolean run(KsTask *task, gconstpointer data) {
  const Request *request = data;
  g_autoptr(KsMechanism) mechanism =
      ks_mechanism_new(ks_task_get_context(task), request->kind, request->prepared,
                       request->embedding, request->shown);
  ks_task_publish(task, mechanism);
  return mechanism != NULL;
}

static void on_update(const KsUpdate *update, gpointer data) {
  KsMechanismTask *task = data;
  if (!update->result && !update->error)
    return;
  KS_SHARED_SET(task->mechanism, update->result);
  task->changed(task->data);
}

KsMechanismTask *ks_mechanism_task_new(KsRunner *runner, KsPanel *panel,
                                       void (*changed)(gpointer data), gpointer data) {
  KsMechanismTask *task = g_new0(KsMechanismTask, 1);
  *task = (KsMechanismTask){ks_lane_new(runner, FALSE, on_update, task), panel, .changed = changed,
                            .data = data};
  return task;
}

void ks_mechanism_task_free(KsMechanismTask *task) {
  ks_lane_close(task->lane);
  ks_shared_unref(task->request);
  ks_shared_unref(task->mechanism);
  g_free(task);
}

void ks_mechanism_task_update(KsMechanismTask *task) {
  const KsScoredEmbedding *scored = ks_panel_get_scored(task->panel);
  const KsPrepared *prepared = ks_panel_get_prepared(task->panel);
  KsShows kind = scored && prepared ? ks_panel_get_state(task->panel).shows : KS_SHOWS_NOTHING;
  const Request *last = task->request;
  if (last &&
      (!kind || kind != last->kind || scored->embedding->problem != last->embedding->problem ||
       scored->embedding->spec.method != last->embedding->spec.method)) {
    ks_lane_cancel(task->lane);
    g_clear_pointer(&task->request, ks_shared_unref);
    g_clear_pointer(&task->mechanism, ks_shared_unref);
    task->changed(task->data);
  }
  if (!kind || !scored->embedding->finished ||
      (task->request && task->request->embedding == scored->embedding))
    return;
  ks_shared_unref(task->request);
  task->request = ks_shared_new(sizeof(Request), clear_request);
  *task->request = (Request){kind, ks_shared_ref(prepared), ks_shared_ref(scored->embedding),
                             ks_shared_ref(ks_panel_get_positions(task->panel))};
  ks_lane_submit(task->lane, run, task->request,
                 kind == KS_SHOWS_STEPS ? KS_REPLACE_NOW : KS_REPLACE_AFTER_RESULT);
}

const KsMechanism *ks_mechanism_task_get(const KsMechanismTask *task) {
  return task->mechanism;
}
