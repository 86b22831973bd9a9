/* t-distributed stochastic neighbour embedding (van der Maaten and Hinton, 2008). */
#include "engine/core/fairness.h"
#include "engine/routines/layouts/neighbour-fit.h"
#include "engine/routines/placers/neighbours.h"

#include <math.h>

#define EARLY_EXAGGERATION 4
#define EARLY_STEPS 50
#define STEPS 300
#define STAGED_ROWS 5000
#define MIDDLE_EXAGGERATION 1.7
#define MIDDLE_STEPS 40
#define STAGED_STEPS 80

static const KsParameter exaggeration = {
    .name = "exaggeration",
    .title = "Exaggeration",
    .help = "How much attraction counts against repulsion: more gives tight clusters with wide "
            "gaps, less fills the plot evenly.",
    .initial = 1,
    .allowed = {0.25, 32},
    .slider = {0.5, 8},
    .scale = KS_SLIDER_LOG,
    .main = TRUE,
};

static const KsParameter *const parameters[] = {
    &ks_parameter_embedding_perplexity,
    &exaggeration,
    &ks_parameter_metric,
    &ks_parameter_held_out,
    &ks_parameter_dims,
    NULL,
};

static gsize row_limit(const KsSpec *spec) {
  return ks_repel_row_limit(KS_OUTPUT_CAUCHY, (gsize)ks_spec_get(spec, "dims"));
}

/* A layout of many rows must grow a hundredfold. L-BFGS would overshoot, and throw clusters through
 * each other. So each phase starts from about the size at which its exaggeration comes to rest. */
static KsPhase plan_staged_phase(double factor, int steps) {
  return (KsPhase){factor, steps, 0.7 / pow(factor, factor < 1 ? 1.5 : 2.4)};
}

static gboolean start(KsFit *fit) {
  double factor = ks_spec_get(&fit->spec, "exaggeration");
  KsNeighbourFitPlan plan = {
      .kernel = KS_OUTPUT_CAUCHY,
      .early = {MAX(EARLY_EXAGGERATION, factor), EARLY_STEPS, 0},
      .main = {factor, STEPS, 0},
  };
  if (fit->data->rows > STAGED_ROWS) {
    plan.middle = plan_staged_phase(MAX(MIDDLE_EXAGGERATION, factor), MIDDLE_STEPS);
    plan.main = plan_staged_phase(factor, STAGED_STEPS);
  }
  return ks_neighbour_fit_start(fit, plan);
}

const KsMethod ks_method_tsne = {
    .name = "tsne",
    .title = "t-SNE",
    .full_name = "t-distributed stochastic neighbour embedding",
    .summary = "Keeps each row’s neighbours close, with a long-tailed kernel that parts clusters.",
    .objective = "minimise KL(P ‖ Q), qᵢⱼ ∝ 1/(1 + ‖zᵢ − zⱼ‖²)",
    .curve_name = "Divergence",
    .kernel_summary = "The affinities P: the chance that two rows pick each other as neighbours.",
    .family = KS_FAMILY_NEIGHBOUR,
    .parameters = parameters,
    .row_limit = row_limit,
    .peak_bytes = ks_neighbour_fit_peak_bytes,
    .state_size = sizeof(KsNeighbourFit),
    .start = start,
    .step = ks_neighbour_fit_step,
    .make_model = ks_neighbour_model_new,
    .kernel = ks_neighbour_fit_sample_kernel,
    .clear = ks_neighbour_fit_clear,
};
