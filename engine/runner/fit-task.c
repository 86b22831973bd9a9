#include "engine/runner/fit-task.h"

#include "engine/core/fairness.h"
#include "engine/core/memory-budget.h"
#include "engine/core/memory.h"
#include "engine/methods/registry.h"
#include "engine/runner/slider-stops.h"

#define FRAME_SECONDS 0.033
/* Taking pictures may add at most a quarter to a fit's time. */
#define WORK_PER_PICTURE 4
#define STEPS_BEFORE_PREVIEW 3
/* Above this many rows, one step is all that a slider can wait for. */
#define BRIEFLY_PREVIEWED_ROWS 1000
/* Above this many, the search for neighbours would leave the plot blank for seconds. */
#define OPENING_ROWS 100000

typedef struct {
  KsProblem *problem;
  KsSpec spec;
  KsFitMode mode;
  KsEmbedding *previous;
  KsPlane plane;
} Request;
KS_DEFINE_SHARED(Request)

static void clear_request(gpointer data) {
  Request *request = data;
  ks_shared_unref(request->problem);
  ks_shared_unref(request->previous);
}

static void clear_scored(gpointer data) {
  ks_shared_unref(((KsScoredEmbedding *)data)->embedding);
}

KsScoredEmbedding *ks_scored_new(KsContext *context, const KsEmbedding *embedding,
                                 const KsPlane *plane, double seconds) {
  g_autoptr(KsScoredEmbedding) scored = ks_shared_new(sizeof *scored, clear_scored);
  plane = ks_plane_within(plane, embedding->coordinates->columns);
  *scored = (KsScoredEmbedding){ks_shared_ref(embedding), .plane = *plane, .seconds = seconds};
  if (!ks_estimate_plane_errors(context, embedding, NULL, &scored->errors))
    return NULL;
  scored->plane_errors = scored->errors;
  if ((ks_embedding_has_more_axes(embedding) || plane->axes[0] == plane->axes[1]) &&
      !ks_estimate_plane_errors(context, embedding, plane, &scored->plane_errors))
    return NULL;
  return g_steal_pointer(&scored);
}

KsScoredEmbedding *ks_scored_relabel(const KsScoredEmbedding *scored, const KsProblem *problem) {
  KsScoredEmbedding *copy = ks_shared_new(sizeof *copy, clear_scored);
  *copy = *scored;
  copy->embedding = ks_embedding_relabel(scored->embedding, problem);
  copy->errors = copy->plane_errors = KS_NO_ERRORS;
  return copy;
}

gboolean ks_task_publish_scored(KsTask *task, const KsEmbedding *embedding, const KsPlane *plane,
                                double seconds) {
  g_autoptr(KsScoredEmbedding) scored =
      ks_scored_new(ks_task_get_context(task), embedding, plane, seconds);
  if (scored)
    ks_task_publish(task, scored);
  return scored != NULL;
}

gboolean ks_scored_has_plane(const KsScoredEmbedding *scored, const KsPlane *plane) {
  return ks_planes_coincide(&scored->plane, plane);
}

KsErrors ks_scored_get_plane_errors(const KsScoredEmbedding *scored, const KsPlane *plane) {
  return ks_scored_has_plane(scored, plane) ? scored->plane_errors : KS_NO_ERRORS;
}

static gboolean score_plane(KsTask *task, gconstpointer data) {
  const KsScoredEmbedding *wanted = data;
  return ks_task_publish_scored(task, wanted->embedding, &wanted->plane, wanted->seconds);
}

KsScoredEmbedding *ks_scored_new_unscored(const KsEmbedding *embedding, const KsPlane *plane) {
  KsScoredEmbedding *scored = ks_shared_new(sizeof *scored, clear_scored);
  *scored = (KsScoredEmbedding){ks_shared_ref(embedding), KS_NO_ERRORS, *plane, KS_NO_ERRORS, NAN};
  return scored;
}

void ks_lane_score_plane(KsLane *lane, const KsScoredEmbedding *scored, const KsPlane *plane) {
  g_autoptr(KsScoredEmbedding) wanted = ks_scored_new_unscored(scored->embedding, plane);
  wanted->seconds = scored->seconds;
  ks_lane_submit(lane, score_plane, wanted, KS_REPLACE_NOW);
}

static gboolean publish_scored(KsTask *task, const Request *request, KsFit *fit) {
  g_autoptr(KsEmbedding) embedding = ks_fit_take_embedding(fit);
  if (!embedding ||
      !ks_task_publish_scored(task, embedding, &request->plane, ks_task_get_seconds(task)))
    return FALSE;
  if (embedding->finished && !embedding->preview && request->mode != KS_FIT_END) {
    gpointer *stops = ks_task_get_carried(task);
    g_autoptr(KsSliderStops) former = *stops;
    *stops = ks_slider_stops_new(embedding, former);
  }
  return TRUE;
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
    /* Painting other panels' steps would slow the frames of the one that is dragged. */
    gboolean stands_back = next_frame > 0 && !fit->warm && ks_task_is_in_drag(task);
    if (now >= next_frame && !stands_back) {
      if (!publish_scored(task, request, fit))
        return FALSE;
      double cost = ks_task_get_seconds(task) - now;
      next_frame = now + cost + MAX(FRAME_SECONDS, WORK_PER_PICTURE * cost);
    }
    if (!advance(task, fit, 1))
      return FALSE;
  }
  return publish_scored(task, request, fit);
}

static KsFit *start(KsTask *task, const Request *request, const KsEmbedding *previous) {
  g_autoptr(KsFit) fit =
      ks_fit_start(ks_task_get_context(task), request->problem, &request->spec, previous);
  guint steps = request->problem->train->rows > BRIEFLY_PREVIEWED_ROWS ? 1 : STEPS_BEFORE_PREVIEW;
  if (!fit || !advance(task, fit, previous ? steps : 0))
    return NULL;
  return g_steal_pointer(&fit);
}

static gboolean publish_end(KsTask *task, const Request *request) {
  g_autoptr(KsFit) fit = start(task, request, NULL);
  return fit && advance(task, fit, G_MAXUINT) && publish_scored(task, request, fit);
}

static gboolean settle(KsTask *task, const Request *request) {
  /* A click on the trough or a typed value has had no preview, and the cold fit takes a while. */
  if (ks_spec_equal(&request->previous->spec, &request->spec)) {
    ks_task_publish(task, NULL);
  } else {
    g_autoptr(KsFit) warm = start(task, request, request->previous);
    if (!warm || !publish_scored(task, request, warm))
      return FALSE;
  }
  return publish_end(task, request);
}

static gboolean needs_opening(const Request *request) {
  const KsMethod *method = request->spec.method;
  return request->mode == KS_FIT_FRESH && method->step && !method->supervised &&
         request->problem->train->rows > OPENING_ROWS &&
         ks_spec_count_dims(&request->spec) <= request->problem->train->columns &&
         ks_fit_estimate_bytes(&request->spec, &request->problem->shape) <
             ks_memory_get_available() &&
         !(method->row_limit && method->row_limit(&request->spec));
}

/* The principal components that a layout starts from, as its step 0. */
static gboolean publish_opening(KsTask *task, const Request *request) {
  KsSpec pca = ks_spec_new(ks_method_find("pca"));
  ks_spec_set(&pca, "dims", (double)ks_spec_count_dims(&request->spec));
  g_autoptr(KsEmbedding) opening = ks_fit_run(ks_task_get_context(task), request->problem, &pca);
  if (!opening)
    return FALSE;
  opening->spec = opening->used = request->spec;
  opening->finished = FALSE;
  opening->progress = 0;
  g_clear_pointer(&opening->model, ks_shared_unref);
  g_clear_pointer(&opening->loadings, ks_shared_unref);
  g_clear_pointer(&opening->eigenvalues, ks_shared_unref);
  return ks_task_publish_scored(task, opening, &request->plane, ks_task_get_seconds(task));
}

static gboolean fit_and_publish(KsTask *task, const Request *request) {
  if (request->mode == KS_FIT_END || (request->mode == KS_FIT_SWITCH && request->previous))
    return publish_end(task, request);
  if (request->mode == KS_FIT_SETTLE && request->previous && ks_spec_shows_steps(&request->spec))
    return settle(task, request);
  if (needs_opening(request) && !publish_opening(task, request))
    return FALSE;
  g_autoptr(KsFit) fit =
      start(task, request, request->mode == KS_FIT_PREVIEW ? request->previous : NULL);
  return fit && animate(task, request, fit);
}

static gboolean preview(KsTask *task, const Request *request, const KsSliderStops *stops) {
  g_autoptr(KsEmbedding) blend = ks_slider_stops_blend(stops, request->problem, &request->spec);
  return blend ? ks_task_publish_scored(task, blend, &request->plane, ks_task_get_seconds(task))
               : fit_and_publish(task, request);
}

static gboolean run_fit(KsTask *task, gconstpointer data) {
  const Request *request = data;
  gpointer *stops = ks_task_get_carried(task);
  if (request->mode == KS_FIT_PREVIEW)
    return preview(task, request, *stops);
  if (request->mode != KS_FIT_SETTLE)
    g_clear_pointer(stops, ks_shared_unref);
  if (!fit_and_publish(task, request))
    return FALSE;
  if (!*stops)
    return TRUE;
  ks_task_retire(task);
  return ks_slider_stops_fill(ks_task_get_context(task), *stops);
}

void ks_lane_fit(KsLane *lane, const KsProblem *problem, const KsSpec *spec, KsFitMode mode,
                 const KsEmbedding *previous, const KsPlane *plane) {
  gboolean continues = mode != KS_FIT_FRESH && previous && previous->problem == problem &&
                       previous->spec.method == spec->method;
  g_autoptr(Request) request = ks_shared_new(sizeof *request, clear_request);
  *request = (Request){ks_shared_ref(problem), *spec, mode, NULL, *plane};
  if (continues)
    request->previous = ks_shared_ref(previous);
  ks_lane_submit(lane, run_fit, request,
                 mode == KS_FIT_PREVIEW || mode == KS_FIT_SETTLE ? KS_REPLACE_URGENTLY
                                                                 : KS_REPLACE_NOW);
}
