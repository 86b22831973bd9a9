/* Supervised PCA (Barshan, Ghodsi, Azimifar and Zolghadri Jahromi, 2011), primal and dual. */
#include "engine/core/fairness.h"
#include "engine/core/footprint.h"
#include "engine/routines/fair/cross-fit.h"
#include "engine/routines/spectral/projection.h"

static const KsParameter supervision = KS_PARAMETER_SUPERVISION(.main = TRUE);

static const KsParameter form = {
    .name = "form",
    .title = "Form",
    .help = "Whether to solve among the features (primal) or the rows (dual): the picture is the "
            "same, and auto takes the smaller.",
    .type = KS_PARAMETER_CHOICE,
    .choices =
        (const char *const[]){
            [KS_FORM_AUTO] = "auto", [KS_FORM_PRIMAL] = "primal", [KS_FORM_DUAL] = "dual", NULL},
};

static gboolean start(KsFit *fit) {
  return ks_projection_start_linear(fit, (KsForm)ks_spec_get(&fit->spec, "form"));
}

const KsMethod ks_method_spca = {
    .name = "spca",
    .title = "SPCA",
    .full_name = "Supervised PCA",
    .summary = "Projects onto the directions that depend most on the labels.",
    .objective = "maximise tr(UᵀXᵀHLHXU) with UᵀU = I",
    .eigenvalue_name = "Dependence",
    .family = KS_FAMILY_LINEAR,
    .needs_features = TRUE,
    .supervised = TRUE,
    .ordered_axes = TRUE,
    .parameters = (const KsParameter *const[]){&supervision, &ks_parameter_label_kernel, &form,
                                               &ks_parameter_variant, &ks_parameter_dims, NULL},
    .peak_bytes = ks_footprint_of_axes,
    .state_size = sizeof(KsProjection),
    .start = start,
    .cross_fit = ks_cross_fit_hiding_labels,
    .make_model = ks_projection_make_model,
    .clear = ks_projection_clear,
};
