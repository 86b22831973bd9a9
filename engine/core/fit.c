#include "engine/core/fit.h"

#include "engine/core/copies.h"
#include "engine/core/fairness.h"

#include <string.h>

static void take_warm_start(KsFit *fit, const KsEmbedding *previous) {
  if (previous && previous->problem == fit->problem && previous->spec.method == fit->spec.method &&
      previous->coordinates->columns == fit->dims)
    fit->warm = ks_dense_copy_rows(previous->coordinates, 0, fit->data->rows);
}

static KsFit *allocate_fit(KsContext *context, const KsProblem *problem, const KsProblem *fitted,
                           const KsSpec *spec) {
  const KsMethod *method = spec->method;
  gsize dims = ks_spec_count_dims(spec);
  KsFit *fit = g_new(KsFit, 1);
  *fit = (KsFit){
      .context = context,
      .spec = *spec,
      .data = fitted->train,
      .labels = method->supervised ? fitted->train_labels : NULL,
      .seed = problem->seed,
      .dims = dims,
      .state = g_malloc0(method->state_size),
      .coordinates = ks_dense_new(fitted->train->rows, dims),
      .supervised_axes = method->supervised ? dims : 0,
      .problem = ks_shared_ref(problem),
      .fitted = ks_shared_ref(fitted),
      .used = *spec,
      .axis_names = g_new0(char *, dims + 1),
      .notes = g_ptr_array_new_null_terminated(1, g_free, TRUE),
      .objective = g_array_new(FALSE, FALSE, KS_OBJECTIVE_COLUMNS * sizeof(double)),
      .finished = !method->step,
  };
  for (gsize axis = 0; axis < dims; axis++)
    ks_fit_name_axis(fit, axis, "%s %zu", method->title, axis + 1);
  return fit;
}

static KsFit *new_fit(KsContext *context, const KsProblem *problem, const KsSpec *spec,
                      gboolean is_preview) {
  const KsMethod *method = spec->method;
  const KsProblem *given =
      method->family == KS_FAMILY_LINEAR ? ks_problem_get_unreduced(problem) : problem;
  if (!ks_fit_reserve_memory(context, spec, &given->shape, is_preview))
    return NULL;
  if (method->supervised && !ks_labels_vary(problem->train_labels)) {
    ks_context_fail(context, KS_ERROR_DATA,
                    "%s is supervised and needs at least two different labels among the training "
                    "rows",
                    method->title);
    return NULL;
  }
  g_autoptr(KsProblem) fitted = ks_spec_lays_out_held_out(spec)
                                    ? ks_problem_get_joined(context, given)
                                    : ks_shared_ref(given);
  return fitted ? allocate_fit(context, problem, fitted, spec) : NULL;
}

static gboolean finish(KsFit *fit) {
  while (!fit->finished)
    if (!ks_fit_step(fit))
      return FALSE;
  return TRUE;
}

KsFit *ks_fit_start(KsContext *context, const KsProblem *problem, const KsSpec *spec,
                    const KsEmbedding *previous) {
  g_autoptr(KsFit) fit = new_fit(context, problem, spec, previous != NULL);
  if (!fit)
    return NULL;
  take_warm_start(fit, previous);
  if (!ks_context_check(context) || !spec->method->start(fit))
    return NULL;
  if (ks_spec_is_fair(spec) && !(finish(fit) && spec->method->cross_fit(fit)))
    return NULL;
  return g_steal_pointer(&fit);
}

KsFit *ks_fit_run_part(const KsFit *whole, const KsSpec *spec, const KsProblem *problem,
                       const KsLabels *labels, const KsDense *warm) {
  g_autoptr(KsFit) fit = allocate_fit(whole->context, problem, problem, spec);
  fit->labels = labels;
  fit->warm = ks_shared_ref(warm);
  return spec->method->start(fit) && finish(fit) ? g_steal_pointer(&fit) : NULL;
}

KsDense *ks_fit_sample_kernel(KsContext *context, const KsProblem *problem, const KsSpec *spec,
                              KsChosen chosen) {
  g_autoptr(KsFit) fit = new_fit(context, problem, spec, TRUE);
  return fit ? spec->method->kernel(fit, chosen) : NULL;
}

gboolean ks_fit_step(KsFit *fit) {
  g_assert(!fit->finished);
  if (!ks_context_check(fit->context))
    return FALSE;
  KsStep outcome = fit->spec.method->step(fit);
  fit->steps++;
  fit->finished = outcome == KS_STEP_DONE;
  return outcome != KS_STEP_FAILED;
}

static void clear_embedding(gpointer data) {
  KsEmbedding *embedding = data;
  ks_shared_unref(embedding->problem);
  ks_shared_unref(embedding->coordinates);
  ks_shared_unref(embedding->model);
  ks_shared_unref(embedding->loadings);
  ks_shared_unref(embedding->eigenvalues);
  ks_shared_unref(embedding->objective);
  g_strfreev(embedding->axis_names);
  g_strfreev(embedding->notes);
  g_free(embedding->source);
}

KsEmbedding *ks_embedding_new(void) {
  return ks_shared_new(sizeof(KsEmbedding), clear_embedding);
}

KsEmbedding *ks_embedding_relabel(const KsEmbedding *embedding, const KsProblem *problem) {
  KsEmbedding *copy = ks_embedding_new();
  *copy = *embedding;
  copy->source = g_strdup(embedding->source);
  copy->problem = ks_shared_ref(problem);
  copy->coordinates = ks_shared_ref(embedding->coordinates);
  copy->axis_names = g_strdupv(embedding->axis_names);
  copy->model = ks_shared_ref(embedding->model);
  copy->loadings = ks_shared_ref(embedding->loadings);
  copy->eigenvalues = ks_shared_ref(embedding->eigenvalues);
  copy->objective = ks_shared_ref(embedding->objective);
  copy->notes = g_strdupv(embedding->notes);
  return copy;
}

static KsDense *copy_objective(const GArray *record) {
  KsDense view = {record->len, KS_OBJECTIVE_COLUMNS, (double *)(gpointer)record->data};
  return record->len ? ks_dense_copy(&view) : NULL;
}

/* Folds, and a layout of the held-out rows with the rest, could part identical rows. */
static gboolean gathers_copies(const KsFit *fit) {
  return ks_spec_is_fair(&fit->spec) || ks_spec_lays_out_held_out(&fit->spec);
}

KsDense *ks_fit_copy_drawn(const KsFit *fit) {
  KsDense *drawn = ks_dense_copy(fit->drawn ? fit->drawn : fit->coordinates);
  if (gathers_copies(fit))
    ks_copies_gather(fit->problem->copies, drawn->rows, drawn);
  return drawn;
}

/* Whether new rows can be expected to equal training rows. */
static gboolean has_recurring_rows(const KsProblem *problem) {
  gsize points = ks_problem_count_points(problem), point = problem->train->rows;
  while (point < points && !ks_problem_is_leaked(problem, point))
    point++;
  return problem->discrete || point < points;
}

static KsModel *make_model(KsFit *fit, const KsDense *drawn) {
  KsModel *model = fit->spec.method->make_model(fit);
  /* A fair fit does not draw its training rows where its model would put them. */
  if (model && ks_spec_is_fair(&fit->spec) && has_recurring_rows(fit->problem))
    ks_model_pin_rows(model, fit->data, drawn);
  return model;
}

static gboolean sees_own_features(const KsFit *fit) {
  return !fit->data->distances &&
         (!fit->problem->unreduced || fit->fitted == fit->problem->unreduced);
}

KsEmbedding *ks_fit_take_embedding(KsFit *fit) {
  const KsMatrix *test = fit->fitted->test;
  g_autoptr(KsDense) drawn = ks_fit_copy_drawn(fit);
  g_autoptr(KsDense) coordinates = ks_dense_new(ks_problem_count_points(fit->problem), fit->dims);
  memcpy(coordinates->values, drawn->values, ks_dense_size(drawn));
  g_autoptr(KsModel) model = NULL;
  if ((test->rows || fit->finished) && !(model = make_model(fit, drawn)))
    return NULL;
  KsDense held_out = {test->rows, fit->dims, ks_dense_row(coordinates, fit->data->rows)};
  if (test->rows && !ks_model_place(fit->context, model, test, &held_out))
    return NULL;
  if (!ks_dense_is_finite(coordinates)) {
    ks_context_fail(fit->context, KS_ERROR_NUMERIC,
                    "%s overflowed on these values: try the standard scale",
                    fit->spec.method->title);
    return NULL;
  }
  KsEmbedding *embedding = ks_embedding_new();
  *embedding = (KsEmbedding){
      .spec = fit->spec,
      .used = fit->used,
      .problem = ks_shared_ref(fit->problem),
      .coordinates = g_steal_pointer(&coordinates),
      .axis_names = g_strdupv(fit->axis_names),
      .model = fit->finished ? g_steal_pointer(&model) : NULL,
      .loadings = sees_own_features(fit) ? ks_shared_ref(fit->loadings) : NULL,
      .eigenvalues = ks_shared_ref(fit->eigenvalues),
      .objective = copy_objective(fit->objective),
      .notes = g_strdupv((char **)fit->notes->pdata),
      .finished = fit->finished,
      .preview = fit->warm != NULL,
      .steps = fit->steps,
      .progress = fit->finished ? 1 : fit->progress,
  };
  return embedding;
}

void ks_fit_free(KsFit *fit) {
  if (fit->spec.method->clear)
    fit->spec.method->clear(fit->state);
  g_free(fit->state);
  ks_shared_unref(fit->warm);
  ks_shared_unref(fit->coordinates);
  ks_shared_unref(fit->drawn);
  ks_shared_unref(fit->loadings);
  ks_shared_unref(fit->eigenvalues);
  g_array_unref(fit->objective);
  ks_shared_unref(fit->problem);
  ks_shared_unref(fit->fitted);
  g_strfreev(fit->axis_names);
  g_ptr_array_unref(fit->notes);
  g_free(fit);
}

KsEmbedding *ks_fit_run(KsContext *context, const KsProblem *problem, const KsSpec *spec) {
  g_autoptr(KsFit) fit = ks_fit_start(context, problem, spec, NULL);
  while (fit && !fit->finished) {
    ks_context_report(context, "Fitting", fit->progress);
    if (!ks_fit_step(fit))
      return NULL;
  }
  return fit ? ks_fit_take_embedding(fit) : NULL;
}

void ks_fit_record(KsFit *fit, const char *name, double value) {
  /* Not ks_spec_set(): bandwidth and sigma both stand here. */
  const KsParameter *parameter = ks_spec_find(&fit->spec, name);
  g_assert(parameter);
  for (int i = 0; fit->spec.method->parameters[i]; i++)
    if (fit->spec.method->parameters[i] == parameter)
      fit->used.given[i] = value;
}

double ks_fit_get_at_most(KsFit *fit, const char *name, double maximum) {
  double value = ks_spec_get(&fit->spec, name);
  if (value <= maximum)
    return value;
  ks_fit_note(fit, "%s was lowered from %.6g to %.4g to fit %zu %s.",
              ks_spec_find(&fit->spec, name)->title, value, maximum, fit->data->rows,
              fit->data->rows == fit->problem->train->rows ? "training rows" : "rows");
  ks_fit_record(fit, name, maximum);
  return maximum;
}

void ks_fit_record_objective(KsFit *fit, double value, int stage) {
  double row[] = {[KS_OBJECTIVE_VALUE] = value, [KS_OBJECTIVE_STAGE] = stage};
  g_array_append_vals(fit->objective, row, 1);
}

void ks_fit_note(KsFit *fit, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *note = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (!g_ptr_array_find_with_equal_func(fit->notes, note, g_str_equal, NULL))
    g_ptr_array_add(fit->notes, g_steal_pointer(&note));
}

void ks_fit_name_axis(KsFit *fit, gsize axis, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_free(fit->axis_names[axis]);
  fit->axis_names[axis] = g_strdup_vprintf(format, arguments);
  va_end(arguments);
}
