/* Maximum variance unfolding (Weinberger and Saul, 2006). */
#include "engine/core/fairness.h"
#include "engine/routines/layouts/unfolding.h"
#include "engine/routines/placers/neighbours.h"

static const KsParameter stretch = KS_PARAMETER_STRETCH(.main = TRUE);
static const KsParameter rigidity = KS_PARAMETER_RIGIDITY(.initial = 1);

const KsMethod ks_method_mvu = {
    .name = "mvu",
    .title = "MVU",
    .full_name = "Maximum variance unfolding",
    .summary = "Pulls the rows as far apart as it can while neighbours keep their distances.",
    .objective = "maximise tr(HZZᵀH) − ν Σ (‖zᵢ − zⱼ‖² − dᵢⱼ²)² over neighbours",
    .eigenvalue_name = "Variance",
    .curve_name = "Objective",
    .family = KS_FAMILY_MANIFOLD,
    .ordered_axes = TRUE,
    .parameters = (const KsParameter *const[]){&ks_parameter_neighbors, &stretch, &rigidity,
                                               &ks_parameter_basis, &ks_parameter_metric,
                                               &ks_parameter_held_out, &ks_parameter_dims, NULL},
    .peak_bytes = ks_unfolding_peak_bytes,
    .state_size = sizeof(KsUnfolding),
    .start = ks_unfolding_start,
    .step = ks_unfolding_step,
    .make_model = ks_neighbour_model_new,
    .clear = ks_unfolding_clear,
};
