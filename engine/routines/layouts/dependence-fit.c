#include "engine/routines/layouts/dependence-fit.h"
#include "engine/core/footprint.h"

#include "engine/routines/layouts/first-layout.h"

#include <math.h>
#include <string.h>

#define FIRST_SPREAD 0.5
#define STAGES 4
#define PREVIEW_STEPS 20
#define MATCHING_STEPS 3
#define CONDITIONAL_MATRICES 4

const KsParameter ks_parameter_objective = {
    .name = "objective",
    .title = "Objective",
    .help = "Maximises the layout’s HSIC, or minimises the variance that it leaves unexplained, "
            "which is much slower.",
    .type = KS_PARAMETER_CHOICE,
    .choices = (const char *const[]){"hsic", "conditional", NULL},
};

const KsParameter ks_parameter_epsilon = {
    .name = "epsilon",
    .title = "Epsilon",
    .help = "The ridge of the conditional objective: the larger it is, the closer that comes to "
            "HSIC.",
    .initial = 0.1,
    .allowed = {1e-5, 10},
    .slider = {1e-4, 1},
    .scale = KS_SLIDER_LOG,
    .when = "objective",
    .is = "conditional",
};

const KsParameter ks_parameter_output_kernel = {
    .name = "output-kernel",
    .title = "Output kernel",
    .help = "How alike two points of the plot are: Cauchy’s long tail leaves room between "
            "clusters.",
    .type = KS_PARAMETER_CHOICE,
    .choices = (const char *const[]){"cauchy", "gaussian", NULL},
};

const KsParameter ks_parameter_whiten = {
    .name = "whiten",
    .title = "Whiten",
    .help = "Holds the axes uncorrelated and equally spread, in place of the paper’s orthonormal "
            "weights.",
    .type = KS_PARAMETER_CHOICE,
    .choices = (const char *const[]){"yes", "no", NULL},
    .when = "objective",
    .is = "hsic|conditional",
};

double ks_dependence_fit_anneal(const KsFit *fit, double first, double last) {
  const KsDependenceFit *state = fit->state;
  return last * pow(first / last, (double)(STAGES - 1 - state->stage) / (STAGES - 1));
}

static double get_stage_spread(const KsFit *fit) {
  double spread = ks_spec_get(&fit->used, "spread");
  return ks_dependence_fit_anneal(fit, MIN(FIRST_SPREAD, spread), spread);
}

static gboolean begin_stage(KsFit *fit) {
  KsDependenceFit *state = fit->state;
  g_autoptr(KsInputKernel) kernel = state->recipe.get_kernel(fit);
  KS_SHARED_SET(state->dependence.input, kernel);
  state->layout.spread = get_stage_spread(fit);
  ks_optimiser_restart(state->optimiser);
  return kernel != NULL;
}

static void publish(KsFit *fit) {
  const KsMappedLayout *layout = &((KsDependenceFit *)fit->state)->layout;
  memcpy(fit->coordinates->values, layout->coordinates->values, ks_dense_size(fit->coordinates));
  if (layout->map->loadings) {
    g_autoptr(KsDense) loadings = layout->map->loadings(layout->map, layout->parameters);
    KS_SHARED_SET(fit->loadings, loadings);
  }
}

static void record_objective(KsFit *fit) {
  const KsDependenceFit *state = fit->state;
  double value = ks_optimiser_get_value(state->optimiser), freedom = (double)fit->data->rows - 1;
  gboolean hsic = ks_spec_is(&fit->spec, "objective", "hsic");
  ks_fit_record_objective(fit, hsic ? -value / (freedom * freedom) : value, state->stage);
}

static gboolean return_to_best(KsContext *context, KsDependenceFit *state) {
  return ks_mapped_layout_update(context, &state->layout, ks_optimiser_get_point(state->optimiser));
}

gboolean ks_dependence_fit_start(KsFit *fit, KsDependenceRecipe recipe) {
  KsDependenceFit *state = fit->state;
  const KsSpec *spec = &fit->spec;
  state->recipe = recipe;
  if (!ks_spec_is_given(spec, "spread"))
    ks_fit_record(fit, "spread", recipe.spread);
  state->stage = fit->warm ? STAGES - 1 : 0;
  state->dependence.output = (KsOutputKernel)ks_spec_get(spec, "output-kernel");
  state->dependence.epsilon = ks_spec_get(spec, "epsilon");
  state->layout = (KsMappedLayout){
      .map = recipe.get_map(fit),
      .whiten = ks_spec_is(spec, "whiten", "yes"),
      .spread = get_stage_spread(fit),
      .objective =
          ks_spec_is(spec, "objective", "hsic") ? ks_dependence_evaluate : ks_conditional_evaluate,
      .objective_data = &state->dependence,
  };
  g_autoptr(KsDense) first = state->layout.map ? ks_first_layout(fit) : NULL;
  g_autoptr(KsDense) point =
      first ? ks_feature_map_match(fit->context, state->layout.map, first, MATCHING_STEPS) : NULL;
  if (!point)
    return FALSE;
  state->optimiser = ks_optimiser_new(point, ks_mapped_layout_evaluate, &state->layout);
  if (!return_to_best(fit->context, state))
    return FALSE;
  publish(fit);
  return TRUE;
}

KsStep ks_dependence_fit_step(KsFit *fit) {
  KsDependenceFit *state = fit->state;
  if (state->steps == 0 && !begin_stage(fit))
    return KS_STEP_FAILED;
  KsStep outcome = ks_optimiser_step(fit->context, state->optimiser);
  if (outcome == KS_STEP_FAILED ||
      (outcome == KS_STEP_DONE && !return_to_best(fit->context, state)))
    return KS_STEP_FAILED;
  publish(fit);
  record_objective(fit);

  int length = state->recipe.stage_steps;
  if (fit->warm)
    length = MIN(length, PREVIEW_STEPS);
  state->steps = outcome == KS_STEP_DONE ? length : state->steps + 1;
  double done = (double)state->steps / length;
  fit->progress = fit->warm ? done : (state->stage + done) / STAGES;
  if (state->steps == length) {
    state->steps = 0;
    state->stage++;
  }
  return state->stage == STAGES ? KS_STEP_DONE : KS_STEP_MORE;
}

KsModel *ks_dependence_fit_make_model(KsFit *fit) {
  const KsMappedLayout *layout = &((const KsDependenceFit *)fit->state)->layout;
  return layout->map->make_model(fit->context, layout->map, layout->parameters);
}

void ks_dependence_fit_clear(gpointer data) {
  KsDependenceFit *state = data;
  ks_shared_unref(state->optimiser);
  ks_shared_unref(state->dependence.input);
  ks_mapped_layout_clear(&state->layout);
}

double ks_dependence_fit_estimate_bytes(const KsSpec *spec, const KsShape *shape, double edges) {
  return ks_footprint_of_layout(spec, shape, edges) +
         ks_footprint_of_squares(
             shape, ks_spec_is(spec, "objective", "conditional") ? CONDITIONAL_MATRICES : 0);
}
