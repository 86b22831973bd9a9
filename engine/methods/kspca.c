/* Kernel supervised PCA (Barshan, Ghodsi, Azimifar and Zolghadri Jahromi, 2011). */
#include "engine/core/fairness.h"
#include "engine/core/footprint.h"
#include "engine/routines/fair/cross-fit.h"
#include "engine/routines/fair/walk-projection.h"
#include "engine/routines/spectral/kernel-choice.h"
#include "engine/routines/spectral/kernel.h"
#include "engine/routines/spectral/projection.h"

typedef struct {
  KsProjection published; /* First, for its functions take the state for their own. */
  KsWalkProjection walk;
} State;

static const KsParameter bandwidth =
    KS_PARAMETER_BANDWIDTH(.otherwise = {"variant", "fair", NAN}, .when = "kernel",
                           .is = "gaussian|laplacian", .main = TRUE);
static const KsParameter supervision = KS_PARAMETER_SUPERVISION();

static gboolean walks(const KsSpec *spec) {
  return ks_spec_is_fair(spec) && ks_spec_is(spec, "kernel", "gaussian|laplacian") &&
         ks_supervision_is_full((KsSupervision){.share = ks_spec_get(spec, "supervision")});
}

static gboolean shows_best_plane(const KsSpec *spec) {
  return walks(spec) && ks_spec_get(spec, "dims") == 2;
}

/* Only the walk chooses its own bandwidth. */
static void default_to_published_bandwidth(KsFit *fit) {
  if (ks_spec_applies(&fit->spec, &bandwidth) && !ks_spec_is_given(&fit->spec, "bandwidth"))
    ks_fit_record(fit, "bandwidth", bandwidth.initial);
}

static gboolean start(KsFit *fit) {
  if (walks(&fit->spec))
    return ks_walk_projection_start(fit, &((State *)fit->state)->walk);
  default_to_published_bandwidth(fit);
  if (ks_spec_is_fair(&fit->spec) && ks_spec_applies(&fit->spec, &bandwidth))
    ks_fit_note(fit, "Below full supervision, KSPCA has the published kernel and axes.");
  return ks_projection_start_kernel(fit);
}

static gboolean cross_fit(KsFit *fit) {
  return walks(&fit->spec) || ks_cross_fit_hiding_labels(fit);
}

static KsModel *make_model(KsFit *fit) {
  return walks(&fit->spec) ? ks_walk_projection_make_model(fit, &((State *)fit->state)->walk)
                           : ks_projection_make_model(fit);
}

static KsDense *sample_kernel(KsFit *fit, KsChosen chosen) {
  if (walks(&fit->spec))
    return ks_walk_projection_sample(fit, chosen);
  default_to_published_bandwidth(fit);
  return ks_kernel_choice_sample(fit, chosen);
}

static void clear(gpointer data) {
  State *state = data;
  ks_projection_clear(&state->published);
  ks_walk_projection_clear(&state->walk);
}

static double peak_bytes(const KsSpec *spec, const KsShape *shape) {
  return walks(spec) ? ks_footprint_of_axes(spec, shape) + ks_walk_steps_estimate_bytes(shape)
                     : ks_projection_peak_bytes(spec, shape);
}

static void describe(const KsSpec *spec, KsDescription *description) {
  if (!walks(spec))
    return;
  *description = (KsDescription){
      "maximise tr(ZᵀHLHZ) over Z = WB, with W a walk among the other rows",
      "W is the chance of a step from one row to another. No row steps to itself.",
      "Fair: each row is placed by the labels of the rows that a walk from it reaches, never by "
      "its own. The paper’s form sees every label, and so can draw clusters from noise."};
}

const KsMethod ks_method_kspca = {
    .name = "kspca",
    .title = "KSPCA",
    .full_name = "Kernel supervised PCA",
    .summary = "Finds the curved axes that depend most on the labels.",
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
    .describe = describe,
    .shows_best_plane = shows_best_plane,
    .blends_previews = walks,
    .peak_bytes = peak_bytes,
    .state_size = sizeof(State),
    .start = start,
    .cross_fit = cross_fit,
    .make_model = make_model,
    .kernel = sample_kernel,
    .clear = clear,
};
