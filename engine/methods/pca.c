/* Principal component analysis. */
#include "engine/core/footprint.h"
#include "engine/routines/spectral/principal.h"
#include "engine/routines/spectral/projection.h"

static gboolean start(KsFit *fit) {
  g_autoptr(KsPrincipal) principal = ks_principal_get(fit->context, fit->data, fit->dims);
  if (!principal)
    return FALSE;
  gsize axis = 0;
  for (; axis < fit->dims && principal->variances->values[axis] > 0; axis++) {
    double percent = 100 * principal->variances->values[axis] / principal->total_variance;
    ks_fit_name_axis(fit, axis, "PC %zu · %s%.0f%% of variance", axis + 1,
                     percent < 1 ? "under " : "", MAX(percent, 1));
  }
  fit->eigenvalues = ks_shared_ref(principal->variances);
  KsAxes parts = {principal->directions, principal->mean, principal->scores, axis, 0};
  return ks_projection_take_axes(fit, ks_axes_share(parts), NULL);
}

const KsMethod ks_method_pca = {
    .name = "pca",
    .title = "PCA",
    .full_name = "Principal component analysis",
    .summary = "Projects onto the directions of greatest variance, without looking at the labels.",
    .objective = "maximise tr(UᵀXᵀHXU) with UᵀU = I",
    .eigenvalue_name = "Variance",
    .family = KS_FAMILY_LINEAR,
    .ordered_axes = TRUE,
    .parameters = (const KsParameter *const[]){&ks_parameter_dims, NULL},
    .peak_bytes = ks_footprint_of_axes,
    .state_size = sizeof(KsProjection),
    .start = start,
    .make_model = ks_projection_make_model,
    .clear = ks_projection_clear,
};
