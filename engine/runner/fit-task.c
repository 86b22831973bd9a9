#include "engine/runner/fit-task.h"

#include "engine/core/fairness.h"

#define FRAME_SECONDS 0.033
/* Taking pictures may add at most a quarter to a fit's time. */
#define WORK_PER_PICTURE 4
#define STEPS_BEFORE_PREVIEW 3

typedef struct {
  KsProblem *problem;
  KsSpec spec;
  KsFitMode mode;
  KsSnapshot *previous;
  gsize axes[2];
} Request;
KS_DEFINE_SHARED(Request)

static void clear_request(gpointer data) {
  Request *request = data;
  ks_shared_unref(request->problem);
  ks_shared_unref(request->previous);
}

static void clear_frame(gpointer data) {
  ks_shared_unref(((KsFrame *)data)->snapshot);
}

KsFrame *ks_frame_new(KsContext *context, const KsSnapshot *snapshot, const gsize *axes,
                      double seconds) {
  g_autoptr(KsFrame) frame = ks_shared_new(sizeof *frame, clear_frame);
  if (MAX(axes[0], axes[1]) >= snapshot->coordinates->columns)
    axes = KS_FIRST_PLANE;
  *frame = (KsFrame){ks_shared_ref(snapshot), .axes = {axes[0], axes[1]}, .seconds = seconds};
  if (!ks_score_frame_errors(context, snapshot, NULL, &frame->errors))
    return NULL;
  frame->plane_errors = frame->errors;
  if ((ks_snapshot_has_more_axes(snapshot) || axes[0] == axes[1]) &&
      !ks_score_frame_errors(context, snapshot, axes, &frame->plane_errors))
    return NULL;
  return g_steal_pointer(&frame);
}

gboolean ks_task_publish_frame(KsTask *task, const KsSnapshot *snapshot, const gsize *axes,
                               double seconds) {
  g_autoptr(KsFrame) frame = ks_frame_new(ks_task_get_context(task), snapshot, axes, seconds);
  if (frame)
    ks_task_publish(task, frame);
  return frame != NULL;
}

gboolean ks_frame_has_plane(const KsFrame *frame, const gsize *axes) {
  return MIN(axes[0], axes[1]) == MIN(frame->axes[0], frame->axes[1]) &&
         MAX(axes[0], axes[1]) == MAX(frame->axes[0], frame->axes[1]);
}

KsErrors ks_frame_get_plane_errors(const KsFrame *frame, const gsize *axes) {
  return ks_frame_has_plane(frame, axes) ? frame->plane_errors : KS_NO_ERRORS;
}

static gboolean score_plane(KsTask *task, gconstpointer data) {
  const KsFrame *wanted = data;
  return ks_task_publish_frame(task, wanted->snapshot, wanted->axes, wanted->seconds);
}

void ks_lane_score_plane(KsLane *lane, const KsFrame *frame, const gsize *axes) {
  g_autoptr(KsFrame) wanted = ks_shared_new(sizeof *wanted, clear_frame);
  *wanted = (KsFrame){ks_shared_ref(frame->snapshot), .axes = {axes[0], axes[1]},
                      .seconds = frame->seconds};
  ks_lane_submit(lane, score_plane, wanted, KS_REPLACE_NOW);
}

static gboolean publish_frame(KsTask *task, const Request *request, KsFit *fit) {
  g_autoptr(KsSnapshot) snapshot = ks_fit_take_snapshot(fit);
  return snapshot &&
         ks_task_publish_frame(task, snapshot, request->axes, ks_task_get_seconds(task));
}

static gboolean advance(KsTask *task, KsFit *fit, guint steps) {
  for (guint i = 0; i < steps && !fit->finished; i++) {
    ks_task_rest(task);
    if (!ks_fit_step(fit))
      return FALSE;
    ks_context_report(fit->context, NULL, fit->progress);
  }
  return TRUE;
}

static gboolean animate(KsTask *task, const Request *request, KsFit *fit) {
  double next_frame = 0;
  while (!fit->finished) {
    double now = ks_task_get_seconds(task);
    if (now >= next_frame) {
      if (!publish_frame(task, request, fit))
        return FALSE;
      double cost = ks_task_get_seconds(task) - now;
      next_frame = now + cost + MAX(FRAME_SECONDS, WORK_PER_PICTURE * cost);
    }
    if (!advance(task, fit, 1))
      return FALSE;
  }
  return publish_frame(task, request, fit);
}

static KsFit *start(KsTask *task, const Request *request, const KsSnapshot *previous) {
  g_autoptr(KsFit) fit =
      ks_fit_start(ks_task_get_context(task), request->problem, &request->spec, previous);
  if (!fit || !advance(task, fit, previous ? STEPS_BEFORE_PREVIEW : 0))
    return NULL;
  return g_steal_pointer(&fit);
}

static gboolean publish_end(KsTask *task, const Request *request) {
  g_autoptr(KsFit) fit = start(task, request, NULL);
  return fit && advance(task, fit, G_MAXUINT) && publish_frame(task, request, fit);
}

static gboolean settle(KsTask *task, const Request *request) {
  /* A click on the trough or a typed value has had no preview, and the cold fit takes a while. */
  if (ks_spec_equal(&request->previous->spec, &request->spec)) {
    ks_task_publish(task, NULL);
  } else {
    g_autoptr(KsFit) preview = start(task, request, request->previous);
    if (!preview || !publish_frame(task, request, preview))
      return FALSE;
  }
  return publish_end(task, request);
}

static gboolean run_fit(KsTask *task, gconstpointer data) {
  const Request *request = data;
  if (request->mode == KS_FIT_END || (request->mode == KS_FIT_SWITCH && request->previous))
    return publish_end(task, request);
  if (request->mode == KS_FIT_SETTLE && request->previous && ks_spec_shows_steps(&request->spec))
    return settle(task, request);
  g_autoptr(KsFit) fit =
      start(task, request, request->mode == KS_FIT_PREVIEW ? request->previous : NULL);
  return fit && animate(task, request, fit);
}

void ks_lane_fit(KsLane *lane, const KsProblem *problem, const KsSpec *spec, KsFitMode mode,
                 const KsSnapshot *previous, const gsize *axes) {
  gboolean continues = mode != KS_FIT_FRESH && previous && previous->problem == problem &&
                       previous->spec.method == spec->method;
  g_autoptr(Request) request = ks_shared_new(sizeof *request, clear_request);
  *request = (Request){ks_shared_ref(problem), *spec, mode, NULL, {axes[0], axes[1]}};
  if (continues)
    request->previous = ks_shared_ref(previous);
  ks_lane_submit(lane, run_fit, request,
                 mode == KS_FIT_PREVIEW || mode == KS_FIT_SETTLE ? KS_REPLACE_URGENTLY
                                                                 : KS_REPLACE_NOW);
}
