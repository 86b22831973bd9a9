/* Coloured maximum variance unfolding (Song, Smola, Borgwardt and Gretton, 2007). */
#include "engine/core/fairness.h"
#include "engine/routines/fair/cross-fit.h"
#include "engine/routines/layouts/unfolding.h"
#include "engine/routines/placers/neighbours.h"
#include "engine/routines/spectral/label-kernel.h"

static const KsParameter supervision = KS_PARAMETER_SUPERVISION(.main = TRUE);
static const KsParameter stretch = KS_PARAMETER_STRETCH();
static const KsParameter rigidity = KS_PARAMETER_RIGIDITY(.initial = 0);
static const KsParameter held_out =
    KS_PARAMETER_HELD_OUT(.otherwise = {"variant", "paper", KS_HELD_OUT_PLACED});

const KsMethod ks_method_muhsic = {
    .name = "muhsic",
    .title = "MUHSIC",
    .full_name = "Maximum unfolding by HSIC",
    .summary =
        "Pulls rows with different labels apart, as far as the ties between neighbours allow.",
    .objective = "maximise tr(HZZᵀHL) − ν Σ (‖zᵢ − zⱼ‖² − dᵢⱼ²)₊² over neighbours",
    .eigenvalue_name = "Variance",
    .curve_name = "Objective",
    .family = KS_FAMILY_MANIFOLD,
    .supervised = TRUE,
    .ordered_axes = TRUE,
    .parameters =
        (const KsParameter *const[]){&ks_parameter_neighbors, &supervision, &stretch, &rigidity,
                                     &ks_parameter_basis, &ks_parameter_label_kernel,
                                     &ks_parameter_metric, &ks_parameter_variant, &held_out,
                                     &ks_parameter_dims, NULL},
    .peak_bytes = ks_unfolding_peak_bytes,
    .state_size = sizeof(KsUnfolding),
    .start = ks_unfolding_start,
    .step = ks_unfolding_step,
    .cross_fit = ks_cross_fit_hiding_labels,
    .make_model = ks_neighbour_model_new,
    .clear = ks_unfolding_clear,
};
