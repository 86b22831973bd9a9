/* Kernel PCA (Schölkopf, Smola and Müller, 1998). */
#include "engine/routines/spectral/kernel-choice.h"
#include "engine/routines/spectral/projection.h"

const KsMethod ks_method_kpca = {
    .name = "kpca",
    .title = "Kernel PCA",
    .full_name = "Kernel principal component analysis",
    .summary = "Finds the curved axes of greatest variance, without looking at the labels.",
    .objective = "maximise tr(BᵀKHKB) with BᵀKB = I",
    .eigenvalue_name = "Variance",
    .kernel_summary =
        "K says how alike two rows are, and is all that the method sees of their features.",
    .family = KS_FAMILY_KERNEL,
    .ordered_axes = TRUE,
    .parameters =
        (const KsParameter *const[]){&ks_parameter_kernel, &ks_parameter_kernel_bandwidth,
                                     &ks_parameter_kernel_sigma, &ks_parameter_kernel_degree,
                                     &ks_parameter_dims, NULL},
    .peak_bytes = ks_projection_peak_bytes,
    .state_size = sizeof(KsProjection),
    .start = ks_projection_start_kernel,
    .make_model = ks_projection_make_model,
    .kernel = ks_kernel_choice_sample,
    .clear = ks_projection_clear,
};
