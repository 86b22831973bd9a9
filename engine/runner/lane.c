#include "engine/runner/lane.h"

#include <pthread.h>

#define REPORT_MICROSECONDS 60000

struct KsTask {
  KsLane *lane;
  KsContext *context;
  KsTurn turn;
  gboolean has_published, is_retired;
  gint64 next_report;
};

struct KsLane {
  KsRunner *runner;
  gboolean background;
  KsUpdateFunc update;
  gpointer data;
  GSource *source;
  /* Of the last task, if it ran to its end. A stream of short tasks would otherwise have a head
   * start each, and starve the long ones. */
  gint64 charged;
  gpointer carried; /* Only its tasks use it. */

  pthread_mutex_t lock; /* Guards the rest. */
  pthread_cond_t changed;
  KsTask *running;
  KsTaskFunc pending_func;
  gpointer pending_request;
  gboolean pending_urgent, paused, closed;
  gpointer result;
  GError *error;
  const char *activity;
  double fraction;
};

/* The functions down to deliver() are called with the lock held. */

static void wake_owner(KsLane *lane) {
  if (!lane->closed)
    g_source_set_ready_time(lane->source, 0);
}

static gboolean is_running(const KsLane *lane) {
  return lane->running && !lane->running->context->cancelled;
}

static gboolean is_working(const KsLane *lane) {
  return is_running(lane) && !lane->running->is_retired;
}

static void stop_running(KsLane *lane) {
  if (!lane->running)
    return;
  ks_context_cancel(lane->running->context);
  /* The lane's next request cannot start until this one has had a turn to end in. */
  ks_turn_set_rank(&lane->running->turn, KS_RANK_ENDING);
}

static void drop_work(KsLane *lane) {
  stop_running(lane);
  lane->pending_func = NULL;
  g_clear_pointer(&lane->pending_request, ks_shared_unref);
  g_clear_pointer(&lane->result, ks_shared_unref);
  g_clear_error(&lane->error);
  lane->activity = NULL;
  lane->fraction = -1;
  pthread_cond_broadcast(&lane->changed);
}

static gboolean deliver(gpointer data) {
  g_autoptr(GError) error = NULL;
  KsLane *lane = data;
  pthread_mutex_lock(&lane->lock);
  g_source_set_ready_time(lane->source, -1);
  error = g_steal_pointer(&lane->error);
  KsUpdate update = {g_steal_pointer(&lane->result), error, is_working(lane) || lane->pending_func,
                     lane->activity, lane->fraction};
  pthread_mutex_unlock(&lane->lock);
  lane->update(&update, lane->data);
  ks_shared_unref(update.result);
  return G_SOURCE_CONTINUE;
}

static gboolean should_yield(gpointer data) {
  return ks_turn_is_over(&((KsTask *)data)->turn);
}

static void leave(gpointer data) {
  ks_turn_leave(&((KsTask *)data)->turn);
}

static void enter(gpointer data) {
  ks_turn_enter(&((KsTask *)data)->turn);
}

static void report(gpointer data, const char *activity, double fraction) {
  KsTask *task = data;
  KsLane *lane = task->lane;
  gint64 now = g_get_monotonic_time();
  pthread_mutex_lock(&lane->lock);
  if (is_working(lane)) {
    lane->activity = activity;
    lane->fraction = fraction;
    if (now >= task->next_report) {
      task->next_report = now + REPORT_MICROSECONDS;
      wake_owner(lane);
    }
  }
  pthread_mutex_unlock(&lane->lock);
}

/* Called and returns with the lock held. */
static void run_pending(KsLane *lane) {
  g_autoptr(KsContext) context = ks_context_new(ks_runner_get_cache(lane->runner));
  KsTask task = {lane,
                 context,
                 {lane->runner, .background = lane->background, .charged = lane->charged,
                  .rank = lane->pending_urgent ? KS_RANK_URGENT : KS_RANK_ORDINARY},
                 .next_report = g_get_monotonic_time() + REPORT_MICROSECONDS};
  context->host = (KsHost){should_yield, leave, enter, report};
  context->host_data = &task;
  KsTaskFunc func = lane->pending_func;
  gpointer request = g_steal_pointer(&lane->pending_request);
  lane->pending_func = NULL;
  lane->running = &task;
  pthread_mutex_unlock(&lane->lock);

  enter(&task);
  gboolean succeeded = func(&task, request);
  leave(&task);
  ks_shared_unref(request);

  pthread_mutex_lock(&lane->lock);
  if (!succeeded && !context->cancelled && !task.is_retired && !lane->pending_func)
    ks_context_propagate(context, &lane->error);
  lane->charged = context->cancelled || task.is_retired ? 0 : task.turn.charged;
  lane->running = NULL;
  lane->activity = NULL;
  lane->fraction = -1;
  wake_owner(lane);
}

static gpointer serve(gpointer data) {
  KsLane *lane = data;
  pthread_mutex_lock(&lane->lock);
  while (!lane->closed) {
    if (lane->pending_func)
      run_pending(lane);
    else
      pthread_cond_wait(&lane->changed, &lane->lock);
  }
  pthread_mutex_unlock(&lane->lock);
  ks_shared_unref(lane->carried);
  ks_shared_unref(lane);
  return NULL;
}

static void clear_lane(gpointer data) {
  KsLane *lane = data;
  ks_shared_unref(lane->runner);
  pthread_cond_destroy(&lane->changed);
  pthread_mutex_destroy(&lane->lock);
}

static gboolean dispatch(GSource *source, GSourceFunc callback, gpointer data) {
  return callback(data);
}

KsLane *ks_lane_new(KsRunner *runner, gboolean background, KsUpdateFunc update, gpointer data) {
  static GSourceFuncs source_funcs = {.dispatch = dispatch};
  KsLane *lane = ks_shared_new(sizeof *lane, clear_lane);
  *lane = (KsLane){ks_shared_ref(runner),
                   background,
                   update,
                   data,
                   .source = g_source_new(&source_funcs, sizeof(GSource)),
                   .fraction = -1};
  pthread_mutex_init(&lane->lock, NULL);
  pthread_cond_init(&lane->changed, NULL);
  g_source_set_callback(lane->source, deliver, lane, NULL);
  g_source_attach(lane->source, g_main_context_get_thread_default());
  ks_runner_spawn(runner, serve, ks_shared_ref(lane));
  return lane;
}

void ks_lane_close(KsLane *lane) {
  pthread_mutex_lock(&lane->lock);
  lane->closed = TRUE;
  drop_work(lane);
  pthread_mutex_unlock(&lane->lock);
  g_source_destroy(lane->source);
  g_source_unref(lane->source);
  ks_shared_unref(lane);
}

void ks_lane_submit(KsLane *lane, KsTaskFunc func, gconstpointer request, KsReplace replace) {
  pthread_mutex_lock(&lane->lock);
  if (replace == KS_REPLACE_NOW)
    drop_work(lane);
  else if (lane->running && lane->running->has_published)
    stop_running(lane);
  g_clear_error(&lane->error);
  lane->pending_func = func;
  lane->pending_urgent = replace == KS_REPLACE_URGENTLY;
  KS_SHARED_SET(lane->pending_request, request);
  lane->paused = FALSE;
  pthread_cond_broadcast(&lane->changed);
  pthread_mutex_unlock(&lane->lock);
}

void ks_lane_cancel(KsLane *lane) {
  pthread_mutex_lock(&lane->lock);
  drop_work(lane);
  wake_owner(lane);
  pthread_mutex_unlock(&lane->lock);
}

gboolean ks_lane_is_stopping(KsLane *lane) {
  pthread_mutex_lock(&lane->lock);
  gboolean stopping = lane->running && !is_running(lane);
  pthread_mutex_unlock(&lane->lock);
  return stopping;
}

void ks_lane_set_paused(KsLane *lane, gboolean paused) {
  pthread_mutex_lock(&lane->lock);
  lane->paused = paused;
  pthread_cond_broadcast(&lane->changed);
  pthread_mutex_unlock(&lane->lock);
}

KsContext *ks_task_get_context(KsTask *task) {
  return task->context;
}

double ks_task_get_seconds(const KsTask *task) {
  return ks_turn_get_seconds(&task->turn);
}

void ks_task_publish(KsTask *task, gconstpointer result) {
  KsLane *lane = task->lane;
  pthread_mutex_lock(&lane->lock);
  if (result && is_running(lane)) {
    KS_SHARED_SET(lane->result, result);
    wake_owner(lane);
  }
  task->has_published = TRUE;
  if (lane->pending_func)
    stop_running(lane);
  else if (is_running(lane))
    ks_turn_set_rank(&task->turn, KS_RANK_ORDINARY);
  pthread_mutex_unlock(&lane->lock);
}

gboolean ks_task_is_in_drag(const KsTask *task) {
  return ks_runner_is_in_drag(task->lane->runner);
}

gpointer *ks_task_get_carried(KsTask *task) {
  return &task->lane->carried;
}

void ks_task_retire(KsTask *task) {
  KsLane *lane = task->lane;
  pthread_mutex_lock(&lane->lock);
  task->is_retired = TRUE;
  lane->activity = NULL;
  lane->fraction = -1;
  wake_owner(lane);
  pthread_mutex_unlock(&lane->lock);
  leave(task);
  task->turn.background = TRUE;
  enter(task);
}

void ks_task_rest(KsTask *task) {
  KsLane *lane = task->lane;
  pthread_mutex_lock(&lane->lock);
  gboolean paused = lane->paused;
  if (paused)
    leave(task);
  while (lane->paused && is_running(lane))
    pthread_cond_wait(&lane->changed, &lane->lock);
  pthread_mutex_unlock(&lane->lock);
  if (paused)
    enter(task);
}
