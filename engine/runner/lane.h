/* One panel's line to the engine: a running task, and at most one waiting. The newest wins.
 *
 * The ks_lane_ functions belong to the thread that made the lane, and none of them waits. */
#pragma once

#include "engine/runner/runner.h"

typedef struct KsLane KsLane;
typedef struct KsTask KsTask;

typedef struct {
  gpointer result;     /* The newest shared block published since the last update, or NULL. */
  const GError *error; /* Why the newest request failed, or NULL. */
  gboolean busy;
  const char *activity; /* May be NULL. */
  double fraction;      /* Negative when unknown. */
} KsUpdate;

typedef void (*KsUpdateFunc)(const KsUpdate *update, gpointer data);

/* Does the work, or returns FALSE with the error in the task's context. */
typedef gboolean (*KsTaskFunc)(KsTask *task, gconstpointer request);

typedef enum {
  KS_REPLACE_NOW,
  /* The running task may publish once first. Without this a slider that moves faster than its
   * method would never show a picture. */
  KS_REPLACE_AFTER_RESULT,
  /* The same, but it runs first, because the user is dragging a slider. Other lanes wait for its
     result. */
  KS_REPLACE_URGENTLY,
} KsReplace;

/* Updates arrive in the calling thread's main context. */
KsLane *ks_lane_new(KsRunner *runner, gboolean background, KsUpdateFunc update, gpointer data);

/* Cancels its work and frees it. No update follows. */
void ks_lane_close(KsLane *lane);

/* Asks for work, and ends any pause. It adds a reference to `request`, a shared block. */
void ks_lane_submit(KsLane *lane, KsTaskFunc func, gconstpointer request, KsReplace replace);

/* Drops the running and the waiting task, with whatever they have not yet delivered. */
void ks_lane_cancel(KsLane *lane);

/* Whether a cancelled task has yet to end. */
gboolean ks_lane_is_stopping(KsLane *lane);

/* Holds or releases the running task at its next ks_task_rest(). */
void ks_lane_set_paused(KsLane *lane, gboolean paused);

/* The context to compute in. */
KsContext *ks_task_get_context(KsTask *task);

/* The seconds that the task has computed for, leaving out other tasks' turns. */
double ks_task_get_seconds(const KsTask *task);

/* Sends a shared block to the lane's owner. NULL sends nothing, but counts as a result. */
void ks_task_publish(KsTask *task, gconstpointer result);

/* Whether a slider is being dragged, in any lane. */
gboolean ks_task_is_in_drag(const KsTask *task);

/* A place for a shared block that the lane's tasks hand on to each other. */
gpointer *ks_task_get_carried(KsTask *task);

/* Lets the lane count as done. The task goes on in the background until another replaces it, and
 * must publish nothing more. */
void ks_task_retire(KsTask *task);

/* Waits while the lane is paused. */
void ks_task_rest(KsTask *task);
