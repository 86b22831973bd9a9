#include "ui/model/file-task.h"

#include "datasets/loading/coordinates.h"
#include "datasets/options/remedy.h"

#include <math.h>

typedef struct {
  KsPrepared *prepared;
  char *path;
} Request;
KS_DEFINE_SHARED(Request)

typedef struct {
  KsContext *context;
  GCancellable *cancellable;
} Reading;

static void clear_request(gpointer data) {
  Request *request = data;
  ks_shared_unref(request->prepared);
  g_free(request->path);
}

/* Gives other lanes their turns, and passes the lane's cancellation on to the reader. */
static void check_lane(const char *activity, double fraction, gpointer data) {
  const Reading *reading = data;
  ks_context_report(reading->context, "Reading", fraction);
  if (!ks_context_check(reading->context))
    g_cancellable_cancel(reading->cancellable);
}

static gboolean read_file(KsTask *task, gconstpointer data) {
  const Request *request = data;
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  Reading reading = {ks_task_get_context(task), cancellable};
  g_autoptr(KsSnapshot) snapshot = ks_coordinates_read(
      request->path, request->prepared, &(KsMonitor){cancellable, check_lane, &reading}, &error);
  if (!snapshot) {
    g_autofree char *message = ks_message_drop_flags(error->message);
    return ks_context_fail(reading.context, KS_ERROR_DATA, "%s", message);
  }
  return ks_task_publish_frame(task, snapshot, KS_FIRST_PLANE, NAN);
}

void ks_lane_read_coordinates(KsLane *lane, const KsPrepared *prepared, const char *path) {
  g_autoptr(Request) request = ks_shared_new(sizeof *request, clear_request);
  *request = (Request){ks_shared_ref(prepared), g_strdup(path)};
  ks_lane_submit(lane, read_file, request, KS_REPLACE_NOW);
}
