/* Kernel supervised PCA (Barshan, Ghodsi, Azimifar and Zolghadri Jahromi, 2011). */
#include "engine/core/fairness.h"
#include "engine/routines/spectral/kernel-choice.h"
#include "engine/routines/spectral/kernel.h"
#include "engine/routines/spectral/projection.h"

static const KsParameter bandwidth =
    KS_PARAMETER_BANDWIDTH(.otherwise = {"variant", "fair", 0.5}, .when = "kernel",
                           .is = "gaussian|laplacian", .main = TRUE);
static const KsParameter supervision = KS_PARAMETER_SUPERVISION();

static gboolean shows_best_plane(const KsSpec *spec) {
  return ks_spec_is_fair(spec) && ks_spec_get(spec, "dims") == 2;
}

const KsMethod ks_method_kspca = {
    .name = "kspca",
    .title = "KSPCA",
    .full_name = "Kernel supervised PCA",
    .summary = "Finds the curved axes that depend most on the labels; a narrow kernel memorises "
               "them.",
    .objective = "maximise tr(BᵀKHLHKB) with BᵀKB = I",
    .eigenvalue_name = "Dependence",
    .kernel_summary =
        "K says how alike two rows are, and is all that the method sees of their features.",
    .family = KS_FAMILY_KERNEL,
    .supervised = TRUE,
    .ordered_axes = TRUE,
    .parameters =
        (const KsParameter *const[]){&ks_parameter_kernel, &bandwidth, &ks_parameter_kernel_sigma,
                                     &ks_parameter_kernel_degree, &supervision,
                                     &ks_parameter_label_kernel, &ks_parameter_variant,
                                     &ks_parameter_dims, NULL},
    .shows_best_plane = shows_best_plane,
    .peak_bytes = ks_projection_peak_bytes,
    .state_size = sizeof(KsProjection),
    .start = ks_projection_start_kernel,
    .place = ks_projection_place,
    .kernel = ks_kernel_choice_sample,
    .clear = ks_projection_clear,
};
