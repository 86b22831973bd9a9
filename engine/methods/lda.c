/* Fisher's linear discriminant analysis, with shrinkage as in scikit-learn's eigen solver. */
#include "engine/core/fairness.h"
#include "engine/core/footprint.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/fair/cross-fit.h"
#include "engine/routines/spectral/discriminant.h"
#include "engine/routines/spectral/projection.h"

#include <math.h>

static const KsParameter shrinkage = {
    .name = "shrinkage",
    .title = "Shrinkage",
    .help = "How far the covariances are pulled towards a sphere, which curbs overfitting; by "
            "default, features ÷ (features + labelled rows).",
    .initial = NAN,
    .allowed = {0, 1},
    .scale = KS_SLIDER_LOG_ODDS,
    .main = TRUE,
};

static double choose_shrinkage(KsFit *fit, const KsScatter *scatter) {
  double features = (double)fit->data->columns, value = ks_spec_get(&fit->spec, "shrinkage");
  if (isnan(value))
    value = features / (features + (double)scatter->rows->rows);
  double least = ks_discriminant_least_shrinkage(scatter);
  if (value < least)
    ks_fit_note(fit, "Shrinkage was raised to 0.0001, the least that so many features allow.");
  ks_fit_record(fit, "shrinkage", MAX(value, least));
  return MAX(value, least);
}

/* wᵀ(T′ − W′)w, where wᵀW′w = 1. The principal axes that follow have none. */
static KsDense *measure_ratios(const KsScatter *scatter, const KsAxes *axes, double share) {
  g_autoptr(KsDense) means = ks_narrow_inner(scatter->between, axes->weights);
  KsDense *ratios = ks_dense_new(1, means->columns);
  double ball = scatter->between_trace / (double)axes->weights->rows;
  for (gsize axis = 0; axis < axes->supervised; axis++)
    ratios->values[axis] = (1 - share) * ks_narrow_column_square(means, axis) +
                           share * ball * ks_narrow_column_square(axes->weights, axis);
  return ratios;
}

static gboolean start(KsFit *fit) {
  if (fit->labels->kind != KS_LABELS_CLASS)
    return ks_context_fail(fit->context, KS_ERROR_DATA,
                           "LDA needs classes, and the label is a number: treat it as classes, "
                           "or use SPCA, which takes numbers");
  g_autoptr(KsScatter) scatter = ks_scatter_get(fit->context, fit->data, fit->labels);
  if (!scatter)
    return FALSE;
  KsDiscriminantRequest request = {fit->dims, choose_shrinkage(fit, scatter), fit->warm != NULL};
  gboolean settled = TRUE;
  KsAxes *axes = ks_discriminant_axes(fit->context, fit->data, scatter, request, &settled);
  if (!settled && !request.rough)
    ks_fit_note(fit, "The axes are approximate: with more shrinkage they settle sooner.");
  if (axes)
    fit->eigenvalues = measure_ratios(scatter, axes, request.shrinkage);
  return ks_projection_take_axes(fit, axes, "Discriminant");
}

const KsMethod ks_method_lda = {
    .name = "lda",
    .title = "LDA",
    .full_name = "Linear discriminant analysis",
    .summary = "Projects onto the directions that part the classes most, against their own spread.",
    .objective = "maximise tr(UᵀTU) with UᵀWU = I, for total and within-class covariances T and W",
    .eigenvalue_name = "Between ÷ within",
    .family = KS_FAMILY_LINEAR,
    .needs_features = TRUE,
    .supervised = TRUE,
    .ordered_axes = TRUE,
    .parameters =
        (const KsParameter *const[]){&shrinkage, &ks_parameter_variant, &ks_parameter_dims, NULL},
    .peak_bytes = ks_footprint_of_axes,
    .state_size = sizeof(KsProjection),
    .start = start,
    .cross_fit = ks_cross_fit_hiding_labels,
    .make_model = ks_projection_make_model,
    .clear = ks_projection_clear,
};
