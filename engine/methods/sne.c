/* Stochastic neighbour embedding (Hinton and Roweis, 2002). */
#include "engine/core/fairness.h"
#include "engine/routines/layouts/neighbour-fit.h"
#include "engine/routines/placers/neighbours.h"

#define STEPS 100

static const KsParameter *const parameters[] = {
    &ks_parameter_embedding_perplexity,
    &ks_parameter_metric,
    &ks_parameter_held_out,
    &ks_parameter_dims,
    NULL,
};

static gsize row_limit(const KsSpec *spec) {
  return ks_repel_row_limit(KS_OUTPUT_GAUSSIAN, (gsize)ks_spec_get(spec, "dims"));
}

static gboolean start(KsFit *fit) {
  return ks_neighbour_fit_start(
      fit, (KsNeighbourFitPlan){.kernel = KS_OUTPUT_GAUSSIAN, .main = {1, STEPS, 0}});
}

const KsMethod ks_method_sne = {
    .name = "sne",
    .title = "SNE",
    .full_name = "Stochastic neighbour embedding",
    .summary =
        "Keeps each row’s neighbours close, with a Gaussian kernel that crowds clusters together.",
    .objective = "minimise Σᵢ KL(Pᵢ ‖ Qᵢ), q(j | i) ∝ exp(−‖zᵢ − zⱼ‖²)",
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
