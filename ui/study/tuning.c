#include "ui/study/tuning.h"

#include "engine/core/fit.h"

#include <math.h>

/* An iterative method takes far longer over each value. */
#define ITERATIVE_VALUES 7

typedef struct {
  KsProblem *problem;
  KsSpec spec;
  const KsParameter *parameter;
} Request;
KS_DEFINE_SHARED(Request)

static void clear_request(gpointer data) {
  ks_shared_unref(((Request *)data)->problem);
}

static void publish(KsTask *task, const KsTuning *tuning) {
  g_autoptr(KsTuning) copy = ks_shared_new(sizeof *copy, NULL);
  *copy = *tuning;
  ks_task_publish(task, copy);
}

static gboolean run_tuning(KsTask *task, gconstpointer data) {
  const Request *request = data;
  KsContext *context = ks_task_get_context(task);
  KsSpec spec = request->spec;
  g_autoptr(KsFolds) folds = ks_folds_new(context, request->problem);
  if (!folds || !ks_fit_check(&spec, &request->problem->shape, &context->error))
    return FALSE;
  KsTuning tuning = {ks_values_spread(request->parameter, &request->problem->shape,
                                      spec.method->step ? ITERATIVE_VALUES : KS_MAXIMUM_VALUES),
                     .rows = folds->rows, .best = -1};
  /* Zero has no place on the chart's logarithmic axis, and the next value is all but zero. */
  if (request->parameter->scale == KS_SLIDER_LOG_ODDS)
    memmove(tuning.values.at, tuning.values.at + 1, --tuning.values.count * sizeof(double));
  for (gsize i = 0; i < tuning.values.count; i++)
    tuning.errors[i] = KS_NO_ERRORS;

  g_autoptr(GError) failure = NULL;
  for (; tuning.done < tuning.values.count; tuning.done++) {
    publish(task, &tuning);
    ks_spec_set(&spec, request->parameter->name, tuning.values.at[tuning.done]);
    if (!ks_cross_validate(context, folds, &spec, &tuning.errors[tuning.done])) {
      g_clear_error(&failure);
      ks_context_propagate(context, &failure);
    }
    if (!ks_context_check(context))
      return FALSE;
  }
  tuning.best = ks_cross_validation_choose(spec.method, request->parameter, tuning.errors,
                                           tuning.values.count);
  if (tuning.best < 0)
    return ks_context_fail(context, KS_ERROR_DATA, "No value could be tried on every fold. %s",
                           failure ? failure->message : "The labels overflowed");
  publish(task, &tuning);
  return TRUE;
}

void ks_lane_tune(KsLane *lane, const KsProblem *problem, const KsSpec *spec,
                  const KsParameter *parameter) {
  g_autoptr(Request) request = ks_shared_new(sizeof *request, clear_request);
  *request = (Request){ks_shared_ref(problem), *spec, parameter};
  ks_lane_submit(lane, run_tuning, request, KS_REPLACE_NOW);
}
