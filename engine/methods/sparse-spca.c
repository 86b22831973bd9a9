/* Sparse supervised PCA (Sharifzadeh, Ghodsi, Clemmensen and Ersbøll, 2017). */
#include "engine/core/fairness.h"
#include "engine/core/footprint.h"
#include "engine/routines/fair/cross-fit.h"
#include "engine/routines/spectral/axis-report.h"
#include "engine/routines/spectral/projection.h"
#include "engine/routines/spectral/sparse-axes.h"

#include <math.h>

static void fit_sparsity(const KsShape *shape, KsRange *slider) {
  slider->maximum = 1 - 1 / (double)MAX(shape->features, 2);
}

static const KsParameter sparsity = {
    .name = "sparsity",
    .title = "Sparsity",
    .help =
        "The share of each axis’s loadings that are zero: 0 is SPCA, and one feature always stays.",
    .initial = 0.75,
    .allowed = {0, 1},
    .fit_slider = fit_sparsity,
    .percent = TRUE,
    .main = TRUE,
};

static void count_loadings_in_names(KsFit *fit, const KsAxes *axes) {
  for (gsize axis = 0; axis < axes->found; axis++) {
    gsize used = 0;
    for (gsize k = 0; k < axes->weights->rows; k++)
      used += ks_dense_row(axes->weights, k)[axis] != 0;
    g_autofree char *name = g_strdup(fit->axis_names[axis]);
    ks_fit_name_axis(fit, axis, "%s · %zu %s", name, used, used == 1 ? "feature" : "features");
  }
}

static gboolean start(KsFit *fit) {
  g_autoptr(KsLabelKernel) labels = ks_fit_get_label_kernel(fit);
  if (!labels)
    return FALSE;
  gsize features = fit->data->columns;
  gsize zeros = (gsize)round(ks_spec_get(&fit->spec, "sparsity") * (double)features);
  KsSparseRequest request = {fit->dims, MAX(features - zeros, 1), fit->warm != NULL};
  KsAxes *axes = ks_sparse_axes(fit->context, fit->data, labels, request);
  if (!ks_projection_take_axes(fit, axes, "Supervised"))
    return FALSE;
  count_loadings_in_names(fit, axes);
  ks_fit_measure_axes(fit, (KsSupervision){labels, 1});
  return TRUE;
}

const KsMethod ks_method_sparse_spca = {
    .name = "sparse-spca",
    .title = "Sparse SPCA",
    .full_name = "Sparse supervised PCA",
    .summary = "Projects onto directions that depend on the labels and use only a few features.",
    .objective = "maximise uᵀL^½HXv with ‖u‖ = ‖v‖ = 1 and ‖v‖₁ ≤ c",
    .eigenvalue_name = "Dependence",
    .family = KS_FAMILY_LINEAR,
    .needs_features = TRUE,
    .supervised = TRUE,
    .ordered_axes = TRUE,
    .parameters = (const KsParameter *const[]){&sparsity, &ks_parameter_label_kernel,
                                               &ks_parameter_variant, &ks_parameter_dims, NULL},
    .peak_bytes = ks_footprint_of_axes,
    .state_size = sizeof(KsProjection),
    .start = start,
    .cross_fit = ks_cross_fit_hiding_labels,
    .make_model = ks_projection_make_model,
    .clear = ks_projection_clear,
};
